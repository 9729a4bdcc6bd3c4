// A game is only its seats and its turns. How it stands follows from stepping through those, so to
// undo or correct a turn is just to change the list.

import { HOUSE, LEADER_CAPS, RULES, loserPaysIn } from "../house.js";
import { Contest } from "./contest.js";
import { Heats, ROUND_TERMS } from "./heats.js";
import { scoreText } from "./turn.js";
import { counted, doing, listed, plural, range } from "./words.js";

export const REPLAY_NAME = ROUND_TERMS.ties === "carry" ? "replay" : "playoff";

/** @type {WeakMap<readonly PlayedTurn[], GameState>} */
const gameStates = new WeakMap();

/** @returns {GameChoice} */
export function usualChoice() {
  return { kind: "round", rounds: Math.min(3, HOUSE.longest_match) };
}

/**
 * @param {GameChoice} choice
 * @param {string[]} names In their order round the table.
 * @param {number} starter The place among those of the first to roll.
 * @param {number} ante
 * @returns {Game}
 */
export function newGame({ kind, rounds }, names, starter, ante) {
  return { kind, rounds, seats: [...names.slice(starter), ...names.slice(0, starter)], ante, turns: [] };
}

/** @param {Game} game */
export function stateOfGame(game) {
  const state = gameStates.get(game.turns) ?? stepThrough(game);
  gameStates.set(game.turns, state);
  return state;
}

/**
 * @param {Game} game
 * @returns {GameState}
 */
function stepThrough(game) {
  const stepped =
    game.kind === "round" ? new Heats(range(0, game.seats.length - 1), ROUND_TERMS) : new Contest(game);
  const faced = [];
  let due = stepped.due();
  for (const turn of game.turns) {
    if (due === null || !fits(turn, due)) break;
    faced.push(due);
    stepped.add(turn);
    due = stepped.due();
  }
  return { faced, due, outcome: due === null ? stepped.outcome() : null, totals: stepped.totals };
}

/**
 * Whether this is a turn that could be due. Correcting one turn can make a later one impossible.
 * @param {PlayedTurn} turn
 * @param {Due} due
 */
function fits({ seat, rolls }, due) {
  if (seat !== due.seat) return false;
  return setsTheCap(due) ? rolls > 0 : rolls <= (due.facing.cap ?? Infinity);
}

/** @param {Due} due */
export function setsTheCap(due) {
  return LEADER_CAPS && due.facing.cap === undefined;
}

/** @param {Game} game */
export function isFinished(game) {
  return stateOfGame(game).due === null;
}

/**
 * As in "races" or "matches of 3". Games with one such name can share a log.
 * @param {GameChoice} choice
 */
export function sortOf({ kind, rounds }) {
  return kind === "match" ? `matches of ${rounds}` : plural(kind);
}

/**
 * Whose turn it is, and what it faces.
 * @param {Game} game
 * @param {Due} due
 */
export function dueText(game, due) {
  const { target, after, cap, totals } = due.facing;
  const terms = [];
  if (totals !== undefined) {
    terms.push(totalsText(game, due, totals));
  } else {
    if (target !== null) terms.push(`${target === "bust" ? "a bust" : target} to beat`);
    terms.push(after === 0 ? "nobody to come" : `${counted(after, "player")} to come`);
  }
  if (cap !== undefined) terms.push(`at most ${counted(cap, "roll")}`);
  const replay = ROUND_TERMS.ties === "carry" ? "Replay, with another ante each. " : "Playoff. ";
  return `${due.replaying ? replay : ""}${game.seats[due.seat]} to roll: ${terms.join(", ")}.`;
}

/**
 * @param {Game} game
 * @param {Due} due
 * @param {number[]} totals From the seat that is due.
 */
function totalsText(game, { seat, holders, round }, totals) {
  const [own] = totals;
  if (holders.length > 0) {
    return `on ${own}, with a total of ${totals.at(holders[0] - seat)} to beat`;
  }
  if (game.kind === "race") return `on ${own}, with ${RULES.race_to - own} to go`;
  return `on ${own}, in round ${round} of ${game.rounds}`;
}

/**
 * @param {Game} game
 * @param {Outcome} outcome
 */
export function outcomeText(game, { sharers }) {
  const names = sharers.map((seat) => game.seats[seat]);
  if (loserPaysIn(game.kind))
    return names.length > 1 ? `${listed(names)} share the bill.` : `${doing(names, "pay")}.`;
  return names.length > 1 ? `${listed(names)} split the pot.` : `${doing(names, "win")} the ${game.kind}.`;
}

/**
 * The score of the turn just played, if there is one, with a space after it.
 * @param {Game} game
 */
export function latestScoreText(game) {
  const turn = game.turns.at(-1);
  return turn === undefined ? "" : `${scoreText(game.seats[turn.seat], turn.score)} `;
}
