// A sitting of practice: the table, its games, and each move of the person and the bots.

import { ENGINES, HOUSE } from "../house.js";
import { isFinished, newGame, stateOfGame, usualChoice } from "../play/game.js";
import { gradeOf } from "../play/grading.js";
import { freeName, tidyName } from "../play/names.js";
import {
  askedOf,
  diceAt,
  diceToRoll,
  finishedTurn,
  isRolled,
  keepIfForced,
  newDraft,
  placesOf,
  setPicked,
  setRoll,
  takeKeep,
  tryKeep,
} from "../play/turn.js";
import { PERSON, range } from "../play/words.js";

export const MOST_BOTS = Math.min(5, HOUSE.most_after);
/** Skipped moves are made for so many milliseconds at a time, so that a tap is not kept waiting. */
const SKIPPING_SLICE = 15;

/**
 * @typedef {object} Sitting
 * @property {number[]} counts How many seats each bot has.
 * @property {GameChoice} choice
 * @property {number} pace The milliseconds between a bot's moves.
 * @property {Game[]} games
 * @property {Draft} draft
 * @property {boolean} isSeating Whether the table is being chosen.
 * @property {boolean} isReading Whether play waits, for the person to read what their turn cost.
 * @property {boolean} isSkipping
 * @property {boolean} hasHint
 */

/** @returns {Sitting} */
export function newSitting() {
  const counts = HOUSE.bots.map((_, bot) => Number(bot === 0));
  const moment = { isSeating: true, isReading: false, isSkipping: false, hasHint: false };
  return { counts, choice: usualChoice(), pace: 700, games: [], draft: newDraft(), ...moment };
}

/** For each bot, a name for each seat that it may take. No two are alike, nor like the person's. */
const SEAT_NAMES = seatNames();

function seatNames() {
  const taken = [PERSON];
  /** @type {string[][]} */
  const byBot = HOUSE.bots.map(() => []);
  for (let copy = 0; copy < MOST_BOTS; copy++) {
    for (const [bot, { name }] of HOUSE.bots.entries()) {
      const free = freeName(taken, tidyName(name) || "Bot");
      byBot[bot].push(free);
      taken.push(free);
    }
  }
  return byBot;
}

/** @param {number} bot */
export function botName(bot) {
  return SEAT_NAMES[bot][0];
}

/** @param {number} count */
function randomBelow(count) {
  return Math.floor(count * Math.random());
}

/**
 * The person rolls last at first, and then the start moves round the table. A race's is drawn.
 * @param {Sitting} sitting
 */
export function startPractice(sitting) {
  const { counts, choice, games } = sitting;
  const names = [...counts.flatMap((count, bot) => SEAT_NAMES[bot].slice(0, count)), PERSON];
  const starter = choice.kind === "race" ? randomBelow(names.length) : games.length % names.length;
  games.push(newGame(choice, names, starter, 1));
  sitting.isSeating = false;
  sitting.isReading = false;
}

/**
 * The turns of an unfinished game are forgotten.
 * @param {Sitting} sitting
 */
export function leaveTable(sitting) {
  sitting.games = sitting.games.filter(isFinished);
  sitting.draft = newDraft();
  sitting.isSeating = true;
  sitting.isSkipping = false;
  sitting.hasHint = false;
}

/**
 * Rolls for whoever is due. If that leaves no choice, it ends their turn.
 * @param {Sitting} sitting
 * @param {Game} game
 * @param {Due} due
 */
export function rollOn(sitting, game, due) {
  const { draft } = sitting;
  setRoll(
    draft,
    range(1, diceToRoll(draft)).map(() => 1 + randomBelow(6)),
  );
  keepIfForced(ENGINES[game.kind], due.facing, draft);
  sitting.hasHint = false;
  sitting.isReading = false;

  const turn = finishedTurn(draft, due.seat);
  if (turn === null) return;
  game.turns = [...game.turns, turn];
  sitting.draft = newDraft();
  sitting.isReading = game.seats[due.seat] === PERSON;
  sitting.isSkipping &&= isBotDue(game);
}

/**
 * @param {Sitting} sitting
 * @param {Game} game
 * @param {Due} due
 * @param {number[]} keep
 */
export function keepAndRollOn(sitting, game, due, keep) {
  if (tryKeep(ENGINES[game.kind], due.facing, sitting.draft, keep)) rollOn(sitting, game, due);
}

/** @param {Game} game */
export function isBotDue(game) {
  const { due } = stateOfGame(game);
  return due !== null && game.seats[due.seat] !== PERSON;
}

/**
 * One move that can be watched: a roll, or the picking of a keep. With no pace, as many as there is time for.
 * @param {Sitting} sitting
 * @param {Game} game
 */
export function moveBots(sitting, game) {
  const end = performance.now() + (sitting.isSkipping || sitting.pace === 0 ? SKIPPING_SLICE : 0);
  do {
    const { due } = stateOfGame(game);
    if (due !== null) moveBot(sitting, game, due);
  } while (isBotDue(game) && performance.now() < end);
}

/**
 * @param {Sitting} sitting
 * @param {Game} game
 * @param {Due} due
 */
function moveBot(sitting, game, due) {
  const { draft } = sitting;
  if (isRolled(draft) && draft.picked === null) {
    const bot = SEAT_NAMES.findIndex((names) => names.includes(game.seats[due.seat]));
    const choices = ENGINES[game.kind].choicesOfBot(HOUSE.bots[bot].strategy, askedOf(due.facing, draft));
    setPicked(draft, placesOf(draft.roll, drawnKeep(choices)));
    return;
  }
  if (draft.picked !== null) takeKeep(draft, diceAt(draft.roll, draft.picked));
  rollOn(sitting, game, due);
}

/** @param {{keep: number[], weight: number}[]} choices */
function drawnKeep(choices) {
  let left = Math.random();
  for (const { keep, weight } of choices) {
    left -= weight;
    if (left < 0) return keep;
  }
  return choices[0].keep;
}

/**
 * The person's turns in a game, each with what it faced.
 * @param {Game} game
 */
export function ownTurns(game) {
  const { faced } = stateOfGame(game);
  const all = game.turns.map((turn, place) => ({ turn, facing: faced[place].facing }));
  return all.filter(({ turn }) => game.seats[turn.seat] === PERSON);
}

/**
 * Grades are stored, so that a reload has nothing to solve.
 * @param {Game} game
 */
export function gradeOwnTurns(game) {
  for (const { turn, facing } of ownTurns(game)) {
    turn.grade ??= gradeOf(ENGINES[game.kind], facing, turn.steps);
  }
}
