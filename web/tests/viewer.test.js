// The pages that `export` writes, as a student uses them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { PHONE, assertAccessible, assertNoSidewaysScroll, box, node, screenshot, visit } from "./browser.js";
import { PROGRAM } from "./path.js";

const folder = mkdtempSync(join(tmpdir(), "plyground-"));
after(() => rmSync(folder, { recursive: true }));

function exported(commands) {
  execFileSync(PROGRAM, ["-c", commands], { cwd: folder, stdio: "pipe" });
  return pathToFileURL(join(folder, "page.html")).href;
}

const sentence = (page) => page.textContent(".sentence");

test("it steps by keys, buttons and the slider", async () => {
  await visit(exported("load @exam; export tree page.html"), {}, async (page) => {
    await screenshot(page, "start");
    for (let step = 0; step < 5; step++) await page.keyboard.press("ArrowRight");
    assert.match(await sentence(page), /D \(MAX\) gets 3, its best so far, and raises α to 3/);
    await node(page, 2).getByText("α=3 β=∞").waitFor();
    await page.click("text=Next cut");
    assert.match(await sentence(page), /E \(MAX\) stops, as 6 ≥ β 5/);
    assert.match(await page.textContent("[aria-current=true]"), /if v ≥ β/);
    await screenshot(page, "cut");
    await assertAccessible(page);
    await page.click("text=‹ Back");
    assert.match(await sentence(page), /gets 6/);
    await page.focus("[type=range]");
    await page.keyboard.press("End");
    assert.match(await sentence(page), /5 util calls. The root is worth 5, and the best action is B/);
  });
});

test("it folds, zooms and saves the view", async () => {
  await visit(
    exported("new tictactoe; step b2 a1 c1 a3 a2; set depth 3; export tree page.html positions=on"),
    {},
    async (page) => {
      await page.keyboard.press("End");
      await screenshot(page, "boards");
      assert.equal(await page.locator(".position text").count(), 5);
      for (const key of ["ArrowDown", "ArrowDown", "f"]) await page.keyboard.press(key);
      await node(page, 2).waitFor({ state: "detached" });
      for (const state of ["attached", "detached"]) {
        await page.getByRole("button", { name: "Fold" }).click();
        await node(page, 2).waitFor({ state });
      }
      const before = (await node(page, 1).boundingBox()).width;
      await page.keyboard.press("+");
      await page.waitForFunction(
        (width) => document.querySelector('[data-node="1"]').getBoundingClientRect().width > width,
        before,
      );
      for (const [kind, start] of [
        ["PNG", "\x89PNG"],
        ["SVG", "<svg"],
      ]) {
        const [download] = await Promise.all([page.waitForEvent("download"), page.click(`text=${kind}`)]);
        assert.ok(readFileSync(await download.path(), "latin1").startsWith(start));
      }
    },
  );
});

test("a saved tree is whole and light, though the page is dark and shows a part", async () => {
  await visit(
    exported("new trees depth=4 branching=3; export tree page.html"),
    { colorScheme: "dark" },
    async (page) => {
      assert.ok((await page.locator("[data-node]").count()) < 60);
      const [download] = await Promise.all([page.waitForEvent("download"), page.click("text=SVG")]);
      const saved = readFileSync(await download.path(), "utf8");
      assert.equal(saved.match(/data-node/g).length, 121);
      assert.ok(saved.includes('fill="#ffffff"') && saved.includes("rgb(31, 41, 51)"));
    },
  );
});

test("practice judges every box that is filled in, and gives nothing away", async () => {
  await visit(exported("load [[3, 5], [2, 9]]; export worksheet page.html"), {}, async (page) => {
    const write = async (index, ...values) => {
      await box(page, index, "value").click();
      for (const value of values) {
        await page.keyboard.type(value);
        await page.keyboard.press("Tab");
      }
      if (await page.isVisible(".field")) await page.keyboard.press("Enter");
    };
    const check = async () => (await page.keyboard.press("C"), sentence(page));
    await write(0, "99");
    assert.equal(await check(), "✗ The mistake is at the root: its value is not 99.");
    await write(0, "3", "-inf", "inf");
    assert.match(await check(), /^Nothing that you have written is wrong/);
    await write(1, "1 2", "-oo", "∞");
    assert.match(await check(), /“1 2” is no number/);
    await write(1, "3");
    await write(4, "2", "-inf", "inf");
    assert.match(await check(), /its α is 3, not -∞. Its parent, MAX, has found 3 so far/);
    await screenshot(page, "wrong");
    await assertAccessible(page);
    await write(4, ">=2", "3");
    assert.match(await check(), /its value is ≤ 2, not ≥2/);
    await write(4, "<= 2");
    assert.match(await check(), /Now cross out/);
    await page.locator('[data-edge="6"]').click({ force: true });
    await page.reload();
    assert.match(await check(), /All of it is right/);
    await page.getByLabel("Which α and β").selectOption("none");
    await box(page, 0, "alpha").waitFor({ state: "detached" });
    await write(0, "4");
    assert.doesNotMatch(await sentence(page), /All of it/);
  });
});

test("the numbers that the steps end with are right in practice, for each kind of window", async () => {
  const load = "new trees depth=3 branching=2 cuts=2 seed=4";
  for (const windows of ["given", "final"]) {
    let finished;
    await visit(exported(`${load}; export tree page.html`), {}, async (page) => {
      await page.keyboard.press("End");
      await page.getByLabel("Which α and β").selectOption(windows);
      await page.waitForTimeout(100);
      const texts = (own) => [
        own.dataset.node,
        ...[".value", ".window"].map((part) => own.querySelector(part).textContent),
      ];
      finished = await Promise.all(
        (await page.locator(".done:not(.leaf)[data-node]").all()).map((own) => own.evaluate(texts)),
      );
    });
    await visit(exported(`${load}; export worksheet page.html`), {}, async (page) => {
      await page.getByLabel("Which α and β").selectOption(windows);
      for (const [index, value, window] of finished) {
        const [, alpha, beta] = /α=(.*) β=(.*)/.exec(window);
        for (const [part, text] of Object.entries({ value, alpha, beta })) {
          await box(page, index, part).click();
          await page.locator(".field").fill(text);
          await page.keyboard.press("Enter");
        }
      }
      await page.click("text=Check");
      assert.match(await sentence(page), /^Every box is right/);
    });
  }
});

test("a hostile name stays text, on a phone in the dark", async () => {
  const name = "</script><img src=x onerror=alert(1)>";
  await visit(exported(`load [('${name}', 1), [2, 3]]; export tree page.html title="${name}"`), PHONE, async (page) => {
    assert.equal(await page.textContent("h1"), name);
    await node(page, 1).getByText(name).waitFor();
    assert.equal(await page.locator("img").count(), 0);
    await assertNoSidewaysScroll(page);
  });
  await visit(exported("load @corridor; set depth 2; export tree page.html"), PHONE, async (page) => {
    await page.tap("text=Next cut");
    await assertNoSidewaysScroll(page);
    await screenshot(page, "phone");
  });
});

test("a recording shows its own source and its fault, as text", async () => {
  const hostile = "</script><img src=x onerror=alert(1)>";
  const recording = readFileSync(new URL("../../examples/recordings/tie.jsonl", import.meta.url), "utf8");
  writeFileSync(join(folder, "run.jsonl"), recording.replace("return leaf", hostile).replaceAll("a: 3 8", hostile));
  const address = exported("load run.jsonl; export tree page.html");
  await visit(address, {}, async (page) => {
    await page.click("text=Next cut");
    assert.match(await page.textContent("[aria-current=true]"), /if best <= alpha/);
    assert.equal(await page.textContent(".position"), "6 1");
    await page.click("text=Next fault");
    assert.equal(await page.textContent("figcaption"), "tie.py:4");
    assert.match(await page.textContent(".fault"), /It plays c, which is worth 1/);
    assert.ok((await page.textContent(".position")).startsWith(hostile));
    assert.equal(await page.locator("img").count(), 0);
    await screenshot(page, "recording");
  });
  await visit(address, PHONE, assertNoSidewaysScroll);
});

test("of 5,000 nodes only those in view are drawn in full", async () => {
  await visit(exported("new trees depth=6 branching=4; export tree page.html"), {}, async (page) => {
    await page.keyboard.press("End");
    await node(page, 0).waitFor();
    assert.ok((await page.locator(".stage *").count()) < 2500);
    await page.getByLabel("All of the tree").click();
    await node(page, 0).waitFor({ state: "detached" });
    assert.ok((await page.locator(".stage *").count()) < 50);
  });
});
