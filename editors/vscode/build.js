// Writes `dist`: the extension as one file, and the grammar that the catalogue generates.

const { copyFileSync } = require("node:fs");
const { buildSync } = require("esbuild");

buildSync({ entryPoints: ["extension.js"], outdir: "dist", bundle: true, platform: "node", external: ["vscode"] });
copyFileSync("../../grammar/plyground.tmLanguage.json", "dist/plyground.tmLanguage.json");
