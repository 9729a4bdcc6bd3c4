// Checks an exported module, or a port with the same `choices`, against its test file:
//
//     node check_port.mjs bot.mjs tests.json

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [module, tests] = process.argv.slice(2);
const { choices } = await import(pathToFileURL(module));
const cases = JSON.parse(readFileSync(tests, "utf8"));

function passes({ choices: right, ...position }) {
  const found = choices(position);
  const weight = (among, keep) => among.find((one) => `${[...one.keep].sort()}` === `${[...keep].sort()}`)?.weight ?? 0;
  return [...right, ...found].every(({ keep }) => Math.abs(weight(right, keep) - weight(found, keep)) < 1e-6);
}

const wrong = cases.filter((one) => !passes(one));
for (const one of wrong.slice(0, 3)) console.log(JSON.stringify({ ...one, found: choices(one) }));
console.log(wrong.length ? `${wrong.length} of ${cases.length} positions are wrong` : "every position is right");
process.exitCode = wrong.length ? 1 : 0;
