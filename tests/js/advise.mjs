// Prints an exported module's advice in a position, or why it refuses the position. It first takes away
// what is newer than ES2020, as far as a module could use it.
//
//     node advise.mjs bot.mjs '{"kept": [1, 4], "roll": [2, 5, 6, 6], "target": 20}'

import { pathToFileURL } from "node:url";

const address = pathToFileURL(process.argv[2]);
const { stdout } = process;
for (const name of ["at", "findLast", "findLastIndex", "toReversed", "toSorted", "toSpliced", "with"]) {
  delete Array.prototype[name];
}
delete String.prototype.at;
delete String.prototype.replaceAll;
delete Object.hasOwn;
delete globalThis.structuredClone;

const bot = await import(address);
const position = JSON.parse(process.argv[3]);
// A turn alone tries the strategy's own code too. A draw of 1 falls past its last keep.
if (position.totals === undefined) bot.keep({ kept: position.kept, roll: position.roll }, () => 1);
try {
  stdout.write(JSON.stringify(bot.advise(position)));
} catch (error) {
  if (!(error instanceof RangeError)) throw error;
  stdout.write(error.message);
}
