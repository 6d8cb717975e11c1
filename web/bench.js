// The module's cached search against the native program's, on one thread. It needs both built for release.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { instantiate } from "./app/module.js";

const program = process.env.PLYGROUND ?? fileURLToPath(new URL("../target/release/plyground", import.meta.url));
const ask = await instantiate(readFileSync(new URL("dist/app/plyground.wasm", import.meta.url)), () => true);

/** @type {(script: string) => number} */
function nativeSeconds(script) {
  const lines = execFileSync(program, ["--json", "-c", script], { encoding: "utf8" }).trim().split("\n");
  return JSON.parse(lines[lines.length - 1]).seconds;
}

/** @type {(script: string) => number} */
function moduleSeconds(script) {
  const { entries } = JSON.parse(ask({ ask: "run", parts: [`clear session; ${script}`] }));
  return entries[entries.length - 1].reply.seconds;
}

const KINDS = { 1: 40, 135: 26, 12: 22, 2: 24 };
const ratios = Object.entries(KINDS).flatMap(([opponents, depth]) =>
  [2000, 2001, 2002, 2003].map((seed) => {
    const board = `new vacuum rows=10 cols=14 walls=0.15 dirt=0.3 opponents=${opponents} seed=${seed}`;
    const script = `${board}; set threads 1; set depth ${depth}; solve ab; show stats`;
    /** @type {(seconds: (script: string) => number) => number} */
    const best = (seconds) => Math.min(seconds(script), seconds(script));
    return best(moduleSeconds) / best(nativeSeconds);
  }),
);
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(`The module takes ${mean.toFixed(2)} times as long, and ${Math.max(...ratios).toFixed(2)} at worst.`);
