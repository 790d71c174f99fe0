// CommonJS, since only `require` finds the tools through NODE_PATH.
const js = require("@eslint/js");
const globals = require("globals");

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-restricted-properties": ["error", ...markupSinks] },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
