// A night at a real table: its people, its games, and the turn that is being entered.

import { RULES } from "../house.js";
import { isFinished, newGame, stateOfGame, usualChoice } from "../play/game.js";
import { newDraft } from "../play/turn.js";

/**
 * @typedef {object} Night
 * @property {string[]} people Those at the table now, in their order round it.
 * @property {string | null} starter Who rolls first in the next game, if that has been chosen.
 * @property {GameChoice} choice
 * @property {string} ante As typed.
 * @property {Game[]} games
 * @property {number} entries How many games, turns and corrections have been entered.
 * @property {Draft} draft
 * @property {Correction | null} correction
 * @property {boolean} isSeating Whether the table is being changed.
 * @property {boolean} isScoreOnly Whether a turn is entered by its score.
 * @property {number} rollsUsed What a first seat's score is entered with, where that caps the others.
 * @property {Naming} naming
 * @property {number} turnsListed How many of the latest turns are listed.
 */

/**
 * An earlier turn that is being entered again. The old one stands until the new one is whole.
 * @typedef {object} Correction
 * @property {number} game
 * @property {number} turn
 * @property {Draft} draft
 */

/**
 * @typedef {object} Naming
 * @property {string} typed
 * @property {string | null} renaming The old name, if this is to take its place.
 * @property {string | null} refusal
 */

/**
 * The turn that taps go to.
 * @typedef {object} OpenTurn
 * @property {Game} game
 * @property {Due} due
 * @property {Draft} draft
 */

/** @returns {Night} */
export function newNight() {
  return {
    people: [],
    starter: null,
    choice: usualChoice(),
    ante: "1",
    games: [],
    entries: 0,
    draft: newDraft(),
    correction: null,
    isSeating: true,
    isScoreOnly: false,
    rollsUsed: RULES.dice,
    naming: { typed: "", renaming: null, refusal: null },
    turnsListed: 0,
  };
}

/**
 * Null between games. A correction can leave an earlier game with a playoff to enter, and that comes first.
 * @param {Night} night
 * @returns {OpenTurn | null}
 */
export function openTurnOf(night) {
  if (night.correction !== null) {
    const { game, turn, draft } = night.correction;
    return { game: night.games[game], due: stateOfGame(night.games[game]).faced[turn], draft };
  }
  const game = night.games.find((one) => !isFinished(one));
  const due = game && stateOfGame(game).due;
  return game && due ? { game, due, draft: night.draft } : null;
}

/**
 * Null, unless it is an amount such as 2 or 0.50.
 * @param {Night} night
 */
export function anteOf({ ante }) {
  return /^(\d{1,6}|\d{0,6}[.,]\d{1,2})$/.test(ante.trim()) ? Number(ante.replace(",", ".")) : null;
}

/**
 * The place among the people of the next to start. Unless one is chosen, the start moves round the table.
 * @param {Night} night
 */
export function startingPlace({ people, starter, games }) {
  const seats = games.at(-1)?.seats ?? [];
  if (starter !== null && people.includes(starter)) return people.indexOf(starter);
  if (people.includes(seats[0])) return (people.indexOf(seats[0]) + 1) % people.length;
  return people.indexOf(seats.find((name) => people.includes(name)) ?? people[0]);
}

/** @param {Night} night */
export function canStartGame(night) {
  return anteOf(night) !== null && night.people.length >= 2;
}

/** @param {Night} night */
export function startGame(night) {
  const game = newGame(night.choice, night.people, startingPlace(night), anteOf(night) ?? 0);
  night.entries++;
  night.games.push({ ...game, entered: night.entries });
  night.draft = newDraft();
  night.starter = null;
  night.isSeating = false;
}

/**
 * @param {Night} night
 * @param {Game} game
 */
export function dropGame(night, game) {
  night.games = night.games.filter((other) => other !== game);
  night.draft = newDraft();
}
