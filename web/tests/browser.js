// Headless Chromium, from the PATH or from CHROMIUM.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";

import { chromium } from "playwright-core";

const folders = process.env.PATH.split(delimiter);
const found = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  folders.map((own) => join(own, name)),
);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? found.find(existsSync) });
after(() => browser.close());

/** Runs `work` on a page, which may neither fail nor ask for anything outside `address`'s folder. */
export async function visit(address, options, work) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  const page = await context.newPage();
  const faults = [];
  const home = new URL(".", address).href;
  page.on("pageerror", (error) => faults.push(error.message));
  context.on("request", (request) => {
    if (![home, "data:", "blob:"].some((start) => request.url().startsWith(start))) faults.push(request.url());
  });
  page.setDefaultTimeout(20_000);
  await page.goto(address);
  await work(page);
  assert.deepEqual(faults, []);
  await context.close();
}

/** Keeps a picture for a person to look at, if SCREENSHOTS names a folder. */
export async function screenshot(page, name) {
  if (!process.env.SCREENSHOTS) return;
  await page.waitForTimeout(150);
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

export const PHONE = { viewport: { width: 380, height: 760 }, hasTouch: true, colorScheme: "dark" };

export async function assertNoSidewaysScroll(page) {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
}
