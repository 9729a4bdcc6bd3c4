// The night so far: who owes what, every turn, the log, and clearing it all.

import { REPLAY_NAME, stateOfGame } from "../play/game.js";
import { balancesOf, moneyText, paymentsFor } from "../play/money.js";
import { newDraft } from "../play/turn.js";
import { doing, signed } from "../play/words.js";
import { gameTitle } from "../view/board.js";
import { button, card, dangerButton, paragraph, row } from "../view/controls.js";
import { element } from "../view/dom.js";
import { downloads } from "../view/downloads.js";
import { newNight } from "./night.js";

/** @typedef {import("./night.js").Night} Night */

const TURNS_AT_A_TIME = 12;

/** @param {Night} night */
export function ledger(night) {
  const { games, people, choice, ante } = night;
  if (games.length === 0) return null;
  const clear = dangerButton("Clear the night", {
    question:
      "Clear the night? Every game, and who owes what, will be gone for good. Download the log first if you want it.",
    answer: "Clear it",
    act: () => Object.assign(night, newNight(), { people, choice, ante }),
  });
  return [moneyCard(games), turnsCard(night), downloads("night", games), clear];
}

/** @param {Game[]} games */
function moneyCard(games) {
  const balances = balancesOf(games);
  if (balances.length === 0) return null;
  const rows = balances.map(({ name, amount }) => {
    const figure = element("td", { class: "figure" }, signed(moneyText(amount)));
    return element("tr", {}, element("th", { scope: "row" }, element("bdi", {}, name)), figure);
  });
  const payments = paymentsFor(balances).map(({ from, to, amount }) => {
    return element("li", {}, `${doing([from], "pay")} ${moneyText(amount)} to ${to}.`);
  });
  return card(
    "Who owes what",
    element("table", { class: "money" }, element("tbody", {}, rows)),
    payments.length === 0 ? paragraph("Everybody is level.") : element("ul", { class: "payments" }, payments),
  );
}

/**
 * The latest first.
 * @param {Night} night
 */
function turnsCard(night) {
  const { games, turnsListed } = night;
  const places = games.flatMap(({ turns }, game) => turns.map((_, turn) => ({ game, turn }))).reverse();
  if (places.length === 0) return null;
  const items = places.slice(0, turnsListed).map((place) => turnItem(night, place));
  const listMore = () => (night.turnsListed += TURNS_AT_A_TIME);
  const more =
    places.length > turnsListed && button(turnsListed > 0 ? "Earlier turns" : "Correct a turn", listMore);
  const hide = turnsListed > 0 && button("Hide", () => (night.turnsListed = 0));
  return card("Every turn", element("ol", { class: "people" }, items), row(more, hide));
}

/**
 * @param {Night} night
 * @param {{game: number, turn: number}} place
 */
function turnItem(night, place) {
  const game = night.games[place.game];
  const { seat, score } = game.turns[place.turn];
  const { round, replaying } = stateOfGame(game).faced[place.turn];
  let stage = game.kind === "round" ? "" : `, turn ${round}`;
  if (replaying !== null) stage = `, ${REPLAY_NAME}`;
  const text = `${gameTitle(game, night.games)}${stage}: ${game.seats[seat]}, ${score}`;
  const correct = () => {
    night.correction = { ...place, draft: newDraft() };
    night.turnsListed = 0;
  };
  return element(
    "li",
    {},
    element("bdi", {}, text),
    button("Correct", correct, { "aria-label": `Correct ${text}` }),
  );
}
