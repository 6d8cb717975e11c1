import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "shim"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
