// Plays whole races or matches as an app would, with an exported module in every seat:
//
//     node play_games.mjs bot.mjs '{"rules": {…}, "seats": 3, "rounds": null, "games": 5}'
//
// It keeps the score itself, and prints a line of JSON a game for the engine to replay.

import { pathToFileURL } from "node:url";

const bot = await import(pathToFileURL(process.argv[2]));
const { rules, seats, rounds, games } = JSON.parse(process.argv[3]);
const sign = rules.wins === "low" ? -1 : 1;
const bustPoints = sign > 0 ? 0 : (rules.dice - rules.qualifiers.length) * Math.max(...rules.values) + 1;

let seed = 1;

/** Park and Miller's generator, from 0 up to 1. */
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

function scoreOf(hand) {
  const scoring = [...hand];
  for (const face of rules.qualifiers) {
    if (!scoring.includes(face)) return "bust";
    scoring.splice(scoring.indexOf(face), 1);
  }
  return scoring.reduce((points, face) => points + rules.values[face - 1], 0);
}

/** Adds each roll to `steps`, and gives the score. */
function playTurn(seat, faced, steps) {
  const kept = [];
  for (let rollNumber = 1; kept.length < rules.dice; rollNumber++) {
    const roll = Array.from({ length: rules.dice - kept.length }, () => 1 + Math.floor(6 * random()));
    const position = { ...faced, kept, roll, roll_number: rollNumber };
    const keep = bot.keep(position, random);
    steps.push({ seat, roll, keep, choices: bot.choices(position) });
    kept.push(...keep);
  }
  return scoreOf(kept);
}

function playForTotals(steps) {
  const totals = new Array(seats).fill(0);
  const hasReachedGoal = () => rounds === null && Math.max(...totals) >= rules.race_to;
  for (let round = 1; round <= (rounds ?? Infinity) && !hasReachedGoal(); round++) {
    for (let seat = 0; seat < seats; seat++) {
      const faced = { totals: [...totals.slice(seat), ...totals.slice(0, seat)], after: seats - 1 - seat };
      if (rounds !== null) faced.turns_left = rounds - round;
      const score = playTurn(seat, faced, steps);
      totals[seat] += score === "bust" ? bustPoints : score;
      if (hasReachedGoal() && !rules.equal_turns) break;
    }
  }
  return totals;
}

/** Gives the seats that are still level after an ordinary round. */
function playOff(level, steps) {
  const merit = (score) => (score === "bust" ? -Infinity : sign * score);
  let target = null;
  let leaders = [];
  for (const [place, seat] of level.entries()) {
    const score = playTurn(seat, { target, after: level.length - 1 - place }, steps);
    if (target === null || merit(score) > merit(target)) {
      target = score;
      leaders = [];
    }
    if (score === target) leaders.push(seat);
  }
  return leaders;
}

for (let game = 0; game < games; game++) {
  const steps = [];
  const totals = playForTotals(steps);
  const best = Math.max(...totals.map((total) => sign * total));
  let leaders = [...totals.keys()].filter((seat) => sign * totals[seat] === best);
  while (rules.ties === "playoff" && leaders.length > 1) leaders = playOff(leaders, steps);
  console.log(JSON.stringify({ totals, steps }));
}
