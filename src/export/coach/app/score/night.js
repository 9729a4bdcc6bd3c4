// A night at a real table: its people, its games, and how an entry is made, undone or corrected.

import { ENGINES, RULES } from "../house.js";
import { isFinished, newGame, standingOf, usualChoice } from "../play/game.js";
import { askedOf, isBegun, newDraft, stepBack } from "../play/turn.js";

/**
 * @typedef {object} Night
 * @property {string[]} people Those at the table now, in their order round it.
 * @property {string | null} starter Who rolls first in the next game, if that has been chosen.
 * @property {GameChoice} choice
 * @property {string} ante As typed.
 * @property {Game[]} games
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
 * @typedef {object} Entry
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
 * A correction can leave an earlier game with a playoff to enter, and that comes first.
 * @param {Night} night
 */
export function gameInHand({ games }) {
  return games.find((game) => !isFinished(game)) ?? games.at(-1);
}

/**
 * Null between games.
 * @param {Night} night
 * @returns {Entry | null}
 */
export function entryOf(night) {
  if (night.correction !== null) {
    const { game, turn, draft } = night.correction;
    return { game: night.games[game], due: standingOf(night.games[game]).faced[turn], draft };
  }
  const game = gameInHand(night);
  const due = game && standingOf(game).due;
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
export function nextStarter({ people, starter, games }) {
  const seats = games.at(-1)?.seats ?? [];
  if (starter !== null && people.includes(starter)) return people.indexOf(starter);
  if (people.includes(seats[0])) return (people.indexOf(seats[0]) + 1) % people.length;
  return people.indexOf(seats.find((name) => people.includes(name)) ?? people[0]);
}

/**
 * Null, unless there are players and an ante.
 * @param {Night} night
 */
export function gameStarter(night) {
  const ante = anteOf(night);
  if (ante === null || night.people.length < 2) return null;
  return () => {
    night.games.push(newGame(night.choice, night.people, nextStarter(night), ante));
    night.starter = null;
    night.isSeating = false;
  };
}

/**
 * A game with one of its turns replaced, up to the first later turn that no longer fits.
 * @param {Game} game
 * @param {number} place
 * @param {PlayedTurn} turn
 */
export function correctedTurns(game, place, turn) {
  const turns = game.turns.map((old, other) => (other === place ? turn : old));
  return turns.slice(0, standingOf({ ...game, turns }).faced.length);
}

/**
 * @param {Night} night
 * @param {Game} game
 * @param {PlayedTurn[]} turns
 */
export function applyCorrection(night, game, turns) {
  night.correction = null;
  const before = entryOf(night);
  game.turns = turns;
  const now = entryOf(night);
  const isSameTurn = before?.game === now?.game && before?.due.seat === now?.due.seat && before?.due.facing.cap === now?.due.facing.cap;
  if (!isSameTurn) night.draft = newDraft();
}

/**
 * Takes back the latest die, keep, score or start of a game. Null, if there is none.
 * @param {Night} night
 * @returns {(() => void) | null}
 */
export function undoer(night) {
  const entry = entryOf(night);
  if (entry !== null && isBegun(entry.draft)) return () => undoStep(entry);
  const game = gameInHand(night);
  if (night.correction !== null || game === undefined) return null;
  if (game.turns.length > 0) return () => undoTurn(night, game);
  return () => {
    dropGame(night, game);
    night.starter = game.seats[0];
  };
}

/** @param {Entry} entry */
function undoStep({ game, due, draft }) {
  stepBack(draft, () => ENGINES[game.kind].keepsOf(askedOf(due.facing, draft)).length === 1);
}

/**
 * A turn with dice is opened again at its last entry.
 * @param {Night} night
 * @param {Game} game
 */
function undoTurn(night, game) {
  const last = game.turns.length - 1;
  const { steps } = game.turns[last];
  const due = standingOf(game).faced[last];
  game.turns = game.turns.slice(0, last);
  night.draft = { ...newDraft(), steps: [...steps] };
  night.isSeating = false;
  if (steps.length > 0) undoStep({ game, due, draft: night.draft });
}

/**
 * @param {Night} night
 * @param {Game} game
 */
export function dropGame(night, game) {
  night.games = night.games.filter((other) => other !== game);
  night.draft = newDraft();
}
