// The session in the address's fragment, which is never sent to the host.

/** @import { Saved } from "./types.js" */

/** A link that unpacks to more than this is refused. */
const MOST_CHARACTERS = 8_000_000;

/**
 * @param {Uint8Array} bytes
 * @returns {string} A character for each byte.
 */
export function asCharacters(bytes) {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
}

/**
 * @param {Saved} saved
 * @returns {Promise<string>}
 */
export async function fragmentOf(saved) {
  const stream = new Blob([JSON.stringify({ ...saved, sheets: [...(saved.sheets ?? [])] })])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return `#1.${btoa(asCharacters(bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @type {(value: unknown) => string} */
const string = (value) => (typeof value === "string" ? value : "");

/**
 * @param {object} written
 * @returns {import("../viewer/types.js").Place["written"]}
 */
function sheetIn(written) {
  const boxes = Object.entries(written).map(([node, { alpha, beta, value, isCrossed }]) => [
    Number(node),
    { alpha: string(alpha), beta: string(beta), value: string(value), isCrossed: isCrossed === true },
  ]);
  return Object.fromEntries(boxes);
}

/**
 * Anybody may have made it, so nothing in it is taken on trust. It throws if it is no link of ours.
 * @param {string} fragment
 * @returns {Promise<Saved>}
 */
export async function savedIn(fragment) {
  if (!fragment.startsWith("#1.")) throw new Error("it is of another format");
  const packed = atob(fragment.slice(3).replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(packed, (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let json = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    json += part.value;
    if (json.length > MOST_CHARACTERS) throw new Error("it is too large");
  }
  const { script, text, isUnread, agent, isPractice, step, sheets = [], fields = {} } = JSON.parse(json);
  return {
    script: string(script),
    text: string(text),
    isUnread: isUnread === true,
    agent: string(agent),
    isPractice: isPractice === true,
    step: Number.isInteger(step) ? step : Infinity,
    sheets: new Map(Array.from(sheets, ([tree, written]) => [string(tree), sheetIn(written)])),
    fields: Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, string(value)])),
  };
}
