// Entering turns, correcting them, and undoing either.
//
// Games and turns are numbered as they are entered, and Undo takes back the latest. That need not be
// the last of the last game: it may be a correction, or the playoff that one has led to.

import { ENGINES } from "../house.js";
import { stateOfGame } from "../play/game.js";
import { askedOf, isBegun, newDraft, stepBack } from "../play/turn.js";
import { dropGame, openTurnOf } from "./night.js";

/** @typedef {import("./night.js").Night} Night */
/** @typedef {import("./night.js").OpenTurn} OpenTurn */

/**
 * @param {Night} night
 * @param {Game} game
 * @param {PlayedTurn} turn
 */
export function addTurn(night, game, turn) {
  night.entries++;
  game.turns = [...game.turns, { ...turn, entered: night.entries }];
  night.draft = newDraft();
}

/**
 * The night as it would be with one turn replaced. It lacks whatever came later and no longer fits.
 * @param {Night} night
 * @param {import("./night.js").Correction} correction
 * @param {PlayedTurn} turn
 * @returns {Night}
 */
export function corrected(night, correction, turn) {
  const old = night.games[correction.game];
  const entries = night.entries + 1;
  const replaced = { turns: old.turns.slice(correction.turn), draft: structuredClone(night.draft) };
  const turns = [...old.turns];
  turns[correction.turn] = { ...turn, entered: entries, replaced };
  const fitting = stateOfGame({ ...old, turns }).faced.length;
  const games = [...night.games];
  games[correction.game] = { ...old, turns: turns.slice(0, fitting) };

  const before = { ...night, correction: null };
  const after = { ...before, games, entries };
  return turnInHand(after) === turnInHand(before) ? after : { ...after, draft: newDraft() };
}

/**
 * All that a night's draft depends on, as text.
 * @param {Night} night
 */
function turnInHand(night) {
  const open = openTurnOf(night);
  return open && `${open.game.entered} ${open.due.seat} ${open.due.facing.cap}`;
}

/**
 * The latest entry: a turn by its place in its game, or with a place of -1 the game's start.
 * @param {Night} night
 */
export function latestEntry({ games }) {
  let latest = null;
  for (const game of games) {
    for (const [before, { entered = 0 }] of [game, ...game.turns].entries()) {
      if (latest === null || entered >= latest.entered) latest = { game, place: before - 1, entered };
    }
  }
  return latest;
}

/**
 * A correction that is under way has only its own dice to undo.
 * @param {Night} night
 */
export function canUndo({ correction, games }) {
  return correction === null ? games.length > 0 : isBegun(correction.draft);
}

/**
 * Takes back the latest die, keep, score, correction or start of a game.
 * @param {Night} night
 */
export function undo(night) {
  const open = openTurnOf(night);
  const latest = latestEntry(night);
  if (latest === null) return;
  const { game, place } = latest;
  const replaced = game.turns[place]?.replaced;
  const isDraftOlder =
    night.correction === null && JSON.stringify(replaced?.draft) === JSON.stringify(night.draft);

  if (open !== null && isBegun(open.draft) && !isDraftOlder) {
    undoStep(open);
  } else if (replaced !== undefined) {
    game.turns = [...game.turns.slice(0, place), ...replaced.turns];
    night.draft = replaced.draft;
  } else if (place >= 0) {
    reopenTurn(night, game, place);
  } else {
    dropGame(night, game);
    night.starter = game.seats[0];
  }
}

/** @param {OpenTurn} open */
function undoStep({ game, due, draft }) {
  stepBack(draft, () => ENGINES[game.kind].keepsOf(askedOf(due.facing, draft)).length === 1);
}

/**
 * A turn with dice loses only its last entry.
 * @param {Night} night
 * @param {Game} game
 * @param {number} place That of the game's last turn.
 */
function reopenTurn(night, game, place) {
  const { steps } = game.turns[place];
  const due = stateOfGame(game).faced[place];
  game.turns = game.turns.slice(0, place);
  night.draft = { ...newDraft(), steps: [...steps] };
  night.isSeating = false;
  if (steps.length > 0) undoStep({ game, due, draft: night.draft });
}
