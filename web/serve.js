// Serves `dist` on loopback, as any static host would.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { pathToFileURL } from "node:url";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };
const DIST = new URL("dist/", import.meta.url);

/**
 * @param {number} port
 * @param {string} folder Where in the site the page is, between slashes.
 * @returns {Promise<{server: import("node:http").Server, address: string}>}
 */
export async function serve(port, folder = "/") {
  const server = createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url ?? "", "http://localhost");
      const file = new URL(`./${pathname.slice(folder.length) || "index.html"}`, DIST);
      if (!pathname.startsWith(folder) || !file.href.startsWith(DIST.href)) throw new Error("outside the page");
      const content = await readFile(file);
      response.writeHead(200, { "Content-Type": TYPES[extname(file.pathname)] ?? "text/plain" }).end(content);
    } catch {
      response.writeHead(404).end("Not found");
    }
  });
  await new Promise((resolve) => server.listen(port, "127.0.0.1", () => resolve(undefined)));
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, address: `http://127.0.0.1:${bound.port}${folder}` };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  console.log(`plyground is at ${(await serve(Number(process.env.PORT ?? 8000))).address}`);
}
