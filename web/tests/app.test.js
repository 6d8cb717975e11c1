// A newcomer's jobs, on the built page, served from a sub-folder.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { fragmentOf } from "../app/link.js";
import { serve } from "../serve.js";
import { PHONE, assertNoSidewaysScroll, screenshot, visit } from "./browser.js";

const { server, address } = await serve(0, "/course/tools/");
after(() => server.close());

const answers = (page, text) => page.locator(".answer", { hasText: text }).waitFor();
const says = (page, text) => page.locator("footer .transcript", { hasText: text }).waitFor();
const editor = (page) => page.locator(".editor textarea");

/** Waits until the page has drawn what `work` led to. */
async function settled(page, work) {
  const before = await page.getAttribute("body", "data-shown");
  await work();
  await page.waitForFunction((shown) => (document.body.dataset.shown ?? null) !== shown, before);
}

async function type(page, command) {
  await page.getByLabel("Command", { exact: true }).fill(command);
  await settled(page, () => page.keyboard.press("Enter"));
}

const open = (options, work, fragment = "") =>
  visit(address + fragment, options, async (page) => {
    await page.waitForSelector("body[data-shown]");
    await work(page);
  });

test("a pasted tree is solved, changed by a click, and kept through a reload", async () => {
  await open({}, async (page) => {
    await answers(page, "Action: BValue: 5.00Util calls: 5");
    await screenshot(page, "app-first");
    await editor(page).fill("tree = [[3, 12], [2, ?]]");
    await page.locator(".editor mark", { hasText: "?" }).waitFor();
    await screenshot(page, "app-mistake");
    await settled(page, () => editor(page).fill("tree = [[3, 12], [2, 8]]"));
    await answers(page, "Value: 3.00");
    await page.click('[data-node="5"]');
    await page.getByLabel("The leaf's value").fill("7");
    await settled(page, () => page.keyboard.press("Enter"));
    await says(page, "> leaf 7 a2 a1");
    await page.reload();
    await answers(page, "Action: a2Value: 7.00");
  });
});

test("a board is opened, edited, diagnosed and compared", async () => {
  await open({}, async (page) => {
    const buffer = Buffer.from("\ufeffxxxxxxx\r\nx.c 1.x\r\nxxxxxxx\r\n", "utf16le");
    await settled(page, () => page.setInputFiles("[type=file]", { name: "room.txt", mimeType: "text/plain", buffer }));
    await settled(page, () => page.getByLabel("cache", { exact: true }).selectOption("off"));
    await page.getByRole("spinbutton", { name: "depth" }).fill("2");
    await settled(page, () => page.keyboard.press("Enter"));
    await answers(page, "Action: leftValue: 0.00Util calls: 7");
    await page.click("text=My program says");
    await page.fill("[name=calls]", "16");
    await settled(page, () => page.click("text=Find out why"));
    await says(page, "> diagnose ab calls=16");
    await page.getByLabel("Your program's log").fill("left left = 0\nleft stop = 0");
    await settled(page, () => page.click("text=Find the first difference"));
    await says(page, "Stop ");
    await page.getByLabel("thing").selectOption("dirt");
    await settled(page, () => page.getByLabel("cell 1,3").click());
    await says(page, "> put dirt 1,3");
    await screenshot(page, "app-board");
  });
});

test("the prompt completes, remembers, downloads, and says what a browser cannot do", async () => {
  await open({}, async (page) => {
    const prompt = page.getByLabel("Command", { exact: true });
    await prompt.fill("load @textb");
    await page.locator(".prompt pre", { hasText: "ook" }).waitFor();
    await page.keyboard.press("Tab");
    await page.waitForFunction(() => document.activeElement.value === "load @textbook ");
    await settled(page, () => page.keyboard.press("Enter"));
    await type(page, "step 6; show risk");
    await screenshot(page, "app-cave");
    await type(page, "watch");
    await says(page, "`watch` needs a terminal");
    const [download] = await Promise.all([page.waitForEvent("download"), type(page, "save cave.plyg")]);
    assert.match(readFileSync(await download.path(), "utf8"), /^# plyground session, format 1/);
    await page.keyboard.press("ArrowUp");
    assert.equal(await prompt.inputValue(), "save cave.plyg");
  });
});

test("a long job shows progress, and Stop keeps the session", async () => {
  await open({}, async (page) => {
    await type(page, "load @duel; step right; set cache off");
    await page.getByLabel("Command", { exact: true }).fill("agent deep mm depth=60; solve deep");
    await page.keyboard.press("Enter");
    await page.locator(".busy", { hasText: "positions" }).waitFor();
    await settled(page, () => page.getByLabel("Stop", { exact: true }).click());
    await says(page, "interrupted");
    await type(page, "show history; show agents");
    await says(page, /1 +c +right.*deep +mm depth=60/s);
  });
});

test("a link runs only a saved session", async () => {
  const script = "new tetris; train cem";
  await open({}, (page) => says(page, "a link may hold only a saved session"), await fragmentOf({ script }));
  await open({}, (page) => says(page, "this link could not be opened"), "#1.AAAA");
});

test("an exam tree is practised on a phone", async () => {
  await open(PHONE, async (page) => {
    await screenshot(page, "app-phone");
    await page.tap("text=A new exam tree");
    await settled(page, () => page.tap("text=Make a tree"));
    await settled(page, () => page.tap("text=Practise"));
    await page.fill(".controls [name=alpha]", "5");
    await page.tap("text=Check");
    await page.locator(".sentence", { hasText: "its α is -∞, not 5" }).waitFor();
    await assertNoSidewaysScroll(page);
  });
});
