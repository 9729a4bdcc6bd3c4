// ESLint's recommended rules, and a few that keep the code plain. Run it from the repository's root.

import js from "@eslint/js";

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
    files: ["**/*.mjs"],
    languageOptions: { globals: { console: "readonly", process: "readonly" } },
  },
];
