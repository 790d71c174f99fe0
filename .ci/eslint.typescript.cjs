const typescript = require("typescript-eslint");

module.exports = [
  ...typescript.configs.recommended,
  { rules: { eqeqeq: "error", "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }] } },
];
