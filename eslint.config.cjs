const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { languageOptions: { sourceType: "script", globals: globals.node } },
  {
    files: ["grader/server/web/assets/*.js"],
    languageOptions: {
      sourceType: "module",
      globals: { ...globals.browser, CodeMirror: "readonly", katex: "readonly" },
    },
  },
  // Parts of these run in the page.
  { files: ["grader/e2e/server/{browser*,lti.test}.cjs"], languageOptions: { globals: globals.browser } },
];
