// The main jobs in Firefox and WebKit. A browser that is not installed is skipped, unless ALL_BROWSERS is set.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { serve } from "../serve.js";
import { PROGRAM } from "./path.js";
import { BROWSERS, KEYS, drive, until } from "./webdriver.js";

const { server, address } = await serve(0, "/");
const folder = mkdtempSync(join(tmpdir(), "plyground-"));
after(() => (server.close(), rmSync(folder, { recursive: true })));
execFileSync(PROGRAM, ["-c", "load [[3, 5], [2, 9]]; export worksheet sheet.html"], { cwd: folder });

const PROMPT = '[aria-label="Command"]';

for (const [name, browser] of Object.entries(BROWSERS)) {
  const skip = !browser(0, folder) && !process.env.ALL_BROWSERS;
  test(`${name}: Stop, Back, a link, downloads, and a worksheet from disk`, { skip }, () =>
    drive(browser, folder, async ({ go, back, reload, click, type, shows, run }) => {
      await go(address);
      await shows(".answer", "Value: 5.00");
      await type(PROMPT, `load @duel; set cache off; set depth 8; agent deep mm depth=60; solve deep${KEYS.enter}`);
      await shows(".busy", "positions");
      await click(".busy button");
      await shows("footer .transcript", "interrupted");
      await type(PROMPT, `load [[1, 2], [7, 9]]${KEYS.enter}`);
      await shows(".answer", "Value: 7.00");

      // The answer is shown before the new tree, and until then keys go to the old one.
      await shows(".count", "1 / 18");
      await type(".stage", KEYS.right.repeat(3) + (KEYS.right + "\ue012").repeat(60));
      await shows(".count", "4 /");
      const link = await until(() =>
        run("return JSON.parse(sessionStorage['plyground state']).state.step === 3 && location.href"),
      );
      await back();
      await until(() => run("return document.querySelector('#position').value.startsWith('xxx')"));
      await go("about:blank");
      await go(link);
      await shows(".answer", "Value: 7.00");

      if (name === "Firefox") {
        await click('[aria-label$="as PNG"]');
        assert.ok(await until(() => readFileSync(join(folder, "tree.png"), "latin1").startsWith("\x89PNG")));
      } else {
        // WebKit's test browser asks where to save, so the file is caught on its way there.
        await run(
          "URL.createObjectURL = (blob) => { window.saved = blob; return '#'; }; HTMLAnchorElement.prototype.click = () => {}",
        );
        await click('[aria-label$="as PNG"]');
        await until(() => run("return window.saved?.type === 'image/png' && saved.size > 5000"));
      }

      await go(pathToFileURL(join(folder, "sheet.html")).href);
      await type(".stage", KEYS.enter);
      await type(".field", `42${KEYS.enter}`);
      await reload();
      await shows('[data-node="0"] [data-part="value"]', "42");
      await click('[aria-label="Check (C)"]');
      await shows(".sentence", "its value is not 42");
    }),
  );
}
