// How a game stands: a row for each seat.

import { RULES, loserPaysIn } from "../house.js";
import { stateOfGame } from "../play/game.js";
import { keptIn } from "../play/turn.js";
import { capitalised, counted } from "../play/words.js";
import { card } from "./controls.js";
import { diceRow } from "./dice.js";
import { element } from "./dom.js";

/**
 * @param {Game} game
 * @param {Game[]} games All so far, with this one.
 */
export function gameTitle(game, games) {
  const number = games.filter((other) => other.kind === game.kind).indexOf(game) + 1;
  return `${capitalised(game.kind)} ${number}`;
}

/**
 * @param {Game} game
 * @param {Game[]} games
 */
export function board(game, games) {
  const { totals } = stateOfGame(game);
  const headings = ["Player", "Last turn", totals ? "Total" : "Score"];
  const head = element(
    "tr",
    {},
    headings.map((heading) => element("th", { scope: "col" }, heading)),
  );
  const rows = game.seats.map((_, seat) => seatRow(game, seat));
  const table = element(
    "table",
    { class: "board" },
    element("thead", { class: "unseen" }, head),
    element("tbody", {}, rows),
  );
  const lengths = {
    round: "",
    race: `, to ${RULES.race_to}`,
    match: `, of ${counted(game.rounds, "round")}`,
  };
  return card(gameTitle(game, games) + lengths[game.kind], table);
}

/**
 * @param {Game} game
 * @param {number} seat
 */
function seatRow(game, seat) {
  const { due, totals } = stateOfGame(game);
  const turn = turnToShow(game, seat);
  const score = turn ? String(turn.score) : "";
  const name = element("th", { scope: "row" }, element("bdi", {}, game.seats[seat]), badge(game, seat));
  const dice = turn !== undefined && turn.steps.length > 0 && diceRow(keptIn(turn.steps));
  const latest = element("td", {}, dice, totals && element("span", { class: "added" }, score));
  const figure = element("td", { class: "figure" }, totals ? String(totals[seat]) : score);
  return element("tr", { class: due?.seat === seat ? "due" : null }, name, latest, figure);
}

/**
 * A seat's latest, but none if it has yet to roll in a replay, where that no longer counts.
 * @param {Game} game
 * @param {number} seat
 */
function turnToShow(game, seat) {
  const { due } = stateOfGame(game);
  if (due?.replaying?.includes(seat) && seat >= due.seat) return undefined;
  return game.turns.findLast((turn) => turn.seat === seat);
}

/**
 * @param {Game} game
 * @param {number} seat
 */
function badge(game, seat) {
  const { due, outcome, faced } = stateOfGame(game);
  const replaying = (due ?? faced.at(-1))?.replaying;
  const loserPays = loserPaysIn(game.kind);
  let text = null;
  if (outcome?.sharers.includes(seat)) text = loserPays ? "pays" : "wins";
  if (due?.holders.includes(seat)) text = loserPays ? "worst" : "leads";
  if (replaying && !replaying.includes(seat)) text = loserPays ? "safe" : "out";
  if (due?.seat === seat) text = "to roll";
  return text !== null && element("span", { class: "badge" }, text);
}
