// The entry of an exported page.

import { html } from "./dom.js";
import { viewer } from "./viewer.js";

/** @type {import("./types.js").Lesson} */
const exported = JSON.parse(document.getElementById("lesson")?.textContent ?? "");
const shownLesson = viewer(exported);
document.title = exported.title || "plyground";
document.body.append(html("main", {}, shownLesson.element));
document.addEventListener("keydown", shownLesson.press);
