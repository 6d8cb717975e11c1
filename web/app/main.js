// The entry of the page.

import { App } from "./app.js";

const app = new App();
document.body.append(...app.layOut());
document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (target === document.body || target.closest("main")) app.scene.press(event);
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (file) event.preventDefault();
  app.open(file);
});
addEventListener("hashchange", () => app.start());
app.start();
