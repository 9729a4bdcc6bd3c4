// Prints an exported module's likeliest keep in a position, or why it refuses the position:
//
//     node ask.mjs bot.mjs '{"kept": [1, 4], "roll": [2, 5, 6, 6], "totals": [77, 99]}'

import { pathToFileURL } from "node:url";

const bot = await import(pathToFileURL(process.argv[2]));
try {
  console.log(bot.choices(JSON.parse(process.argv[3]))[0].keep.join(""));
} catch (error) {
  if (!(error instanceof RangeError)) throw error;
  console.log(error.message);
}
