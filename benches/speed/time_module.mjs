// Times the import and the keeps of an exported module, over turns in the last seat:
//
//     node time_module.mjs bot.mjs

import { performance } from "node:perf_hooks";
import { pathToFileURL } from "node:url";

const TURNS = 5000;
const TARGETS = [17, 18, 19, 20, 21, 22, 23, 24];

let state = 1;

/** A seeded number from 0 up to 1, so that every module gets like dice. */
function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}

const beforeImport = performance.now();
const bot = await import(pathToFileURL(process.argv[2]).href);
const importTime = performance.now() - beforeImport;

/**
 * The milliseconds that each keep of a turn takes.
 * @param {number} target
 */
function timeTurn(target) {
  const times = [];
  /** @type {number[]} */
  const kept = [];
  while (kept.length < 6) {
    const roll = Array.from({ length: 6 - kept.length }, () => 1 + Math.floor(6 * random()));
    const before = performance.now();
    const keep = bot.keep({ kept, roll, target }, random);
    times.push(performance.now() - before);
    kept.push(...keep);
  }
  return times;
}

const first = Math.max(...TARGETS.flatMap(timeTurn));
const laterTimes = [];
for (let turn = 0; turn < TURNS; turn++) laterTimes.push(...timeTurn(TARGETS[turn % TARGETS.length]));
const later = laterTimes.reduce((total, time) => total + time) / laterTimes.length;
const slow = laterTimes.sort((a, b) => a - b)[Math.floor(0.999 * laterTimes.length)];
console.log(JSON.stringify({ import: importTime, first, later, slow }));
