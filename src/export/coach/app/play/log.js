// Finished games as a CSV log. `src/log/own_header.rs` knows each header, so `review` needs no flag.

import { ENGINES, LEADER_CAPS } from "../house.js";
import { stateOfGame } from "./game.js";

const PLACE_COLUMNS = { round: ["round"], race: ["game"], match: ["match", "round"] };
const TURN_COLUMNS = ["seat", "player", "rolls", "keeps", "score", "target", "after"];

/** @param {Game[]} games One or more, all of one sort. */
export function logOf(games) {
  const header = [...PLACE_COLUMNS[games[0].kind], ...TURN_COLUMNS];
  if (LEADER_CAPS) header.push("cap");
  const lines = [header.join(",")];
  for (const [before, game] of games.entries()) {
    for (const [place, due] of stateOfGame(game).faced.entries()) {
      const where = game.kind === "match" ? [before + 1, due.round] : [before + 1];
      lines.push([...where, ...turnCells(game, game.turns[place], due.facing)].join(","));
    }
  }
  const csv = `${lines.join("\n")}\n`;
  // Without this mark, Excel garbles every letter that is not ASCII.
  return /\P{ASCII}/u.test(csv) ? `\ufeff${csv}` : csv;
}

/**
 * @param {Game} game
 * @param {PlayedTurn} turn
 * @param {Facing} facing
 */
function turnCells(game, { seat, steps, score }, facing) {
  const { totals, turns_left: turnsLeft = null } = facing;
  const { target, after } = totals ? ENGINES[game.kind].aimOn(totals, turnsLeft, facing.after) : facing;
  const rolls = steps.map((step) => step.roll.join("")).join("|");
  const keeps = steps.map((step) => step.keep.join("") || "none").join("|");
  const cells = [seat + 1, textCell(game.seats[seat]), rolls, keeps, score, target ?? "", after];
  if (LEADER_CAPS) cells.push(facing.cap ?? "");
  return cells;
}

/**
 * What a spreadsheet would run as a formula gets a `'` in front, which `review` takes off.
 * @param {string} text
 */
function textCell(text) {
  const inert = /^[=+\-@]/.test(text) ? `'${text}` : text;
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}
