// ESLint's recommended rules, and a few that keep the code plain. Run it from the repository's root.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "reports/", "tests/stored/"] },
  // These are older than the checks.
  { ignores: ["src/export/js/{game,module,people,solver,written}.js", "examples/check_port.mjs"] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "no-nested-ternary": "error",
      "no-param-reassign": "error",
      "no-shadow": "error",
      "no-var": "error",
      "one-var": ["error", "never"],
      "prefer-const": "error",
    },
  },
  {
    // The parts of an exported module share one scope. Each lists what it takes from the others in a
    // `global` comment, and what it gives them in an `exported` one.
    files: ["src/export/js/*.js"],
    languageOptions: { sourceType: "script", ecmaVersion: 2020 },
  },
  {
    // `src/export/coach/page.rs` puts these two in front of the page's scripts.
    files: ["src/export/coach/app/**/*.js"],
    languageOptions: { globals: { ...globals.browser, PACKED_HOUSE: "readonly", engineFor: "readonly" } },
  },
  {
    // They run under Node, and hand functions to the browser.
    files: ["tests/coach/*.mjs", "benches/coach_taps.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  {
    files: ["**/*.mjs"],
    languageOptions: { globals: { console: "readonly", process: "readonly" } },
  },
];
