// The score screen: seat the people, and then tap in each roll and keep, or only each score.

import { dueText, latestScoreText, outcomeText, stateOfGame } from "../play/game.js";
import { isBegun } from "../play/turn.js";
import { counted, doing } from "../play/words.js";
import { board } from "../view/board.js";
import {
  button,
  choiceMenus,
  choiceText,
  dangerButton,
  mainButton,
  menu,
  row,
  textField,
  undoButton,
} from "../view/controls.js";
import { refusal } from "../view/dock.js";
import { element } from "../view/dom.js";
import { latestEntry, undo } from "./entries.js";
import { ledger } from "./ledger.js";
import { anteOf, canStartGame, dropGame, openTurnOf, startGame, startingPlace } from "./night.js";
import { diceDock, scoreDock } from "./pads.js";
import { nameForm, peopleCard } from "./people.js";

/** @typedef {import("./night.js").Night} Night */
/** @typedef {import("./night.js").OpenTurn} OpenTurn */

/**
 * @param {Night} night
 * @returns {View}
 */
export function scoreView(night) {
  const open = openTurnOf(night);
  if (open !== null) return turnView(night, open);
  const game = latestEntry(night)?.game;
  const outcome = game && stateOfGame(game).outcome;
  return game && outcome && !night.isSeating ? resultView(night, game, outcome) : seatingView(night);
}

/**
 * @param {Night} night
 * @returns {View}
 */
function seatingView(night) {
  const { people, choice, naming } = night;
  const ante = textField("Ante", night.ante, (typed) => (night.ante = typed), {
    inputmode: "decimal",
    maxlength: 9,
  });
  const names = people.map((name) => ({ value: name, text: name }));
  const starter = menu("Starts", names, people[startingPlace(night)], (name) => (night.starter = name));
  const back = night.games.length > 0 && button("Back", () => (night.isSeating = false));
  const ready = `${counted(people.length, "player")}. ${choiceText(choice)}`;
  return {
    subject: "seating",
    body: [peopleCard(night), ledger(night)],
    followed: ".seats li:last-child",
    status: naming.refusal === null ? (whatIsLacking(night) ?? ready) : refusal(naming.refusal),
    dock: [
      nameForm(night),
      row(choiceMenus(choice), ante, people.length > 1 && starter),
      row(back, startButton(night, "Start a")),
    ],
  };
}

/**
 * Null, if a game can start.
 * @param {Night} night
 */
function whatIsLacking(night) {
  if (anteOf(night) === null) return refusal("The ante must be an amount, such as 1 or 0.50.");
  return night.people.length < 2 ? "Add two or more players." : null;
}

/**
 * @param {Night} night
 * @param {string} words Those before the name of the game.
 */
function startButton(night, words) {
  return mainButton(`${words} ${night.choice.kind}`, canStartGame(night) ? () => startGame(night) : null);
}

/**
 * @param {Night} night
 * @param {Game} game
 * @param {Outcome} outcome
 * @returns {View}
 */
function resultView(night, game, outcome) {
  const next = whatIsLacking(night) ?? `${doing([night.people[startingPlace(night)]], "start")} next.`;
  const change = button("Change table", () => (night.isSeating = true));
  return {
    subject: "result",
    body: [board(game, night.games), ledger(night)],
    status: [latestScoreText(game), element("strong", {}, outcomeText(game, outcome)), " ", next],
    dock: row(
      undoButton(() => undo(night)),
      change,
      startButton(night, "Next"),
    ),
  };
}

/**
 * @param {Night} night
 * @param {OpenTurn} open
 * @returns {View}
 */
function turnView(night, open) {
  const { game, due, draft } = open;
  const isCorrecting = night.correction !== null;
  let opening = isBegun(draft) ? "" : latestScoreText(game);
  if (isCorrecting) opening = "Correcting. ";
  const { prompt, dock } =
    night.isScoreOnly && !isBegun(draft) ? scoreDock(night, open) : diceDock(night, open);
  const status = [opening, element("strong", {}, dueText(game, due)), ` ${prompt}`];

  const abandon = dangerButton(`Abandon this ${game.kind}`, {
    question: `Abandon this ${game.kind}? Its turns will be forgotten, and nobody pays for it.`,
    answer: "Abandon it",
    act: () => dropGame(night, game),
  });
  return {
    subject: isCorrecting ? "correction" : "turn",
    body: [board(game, night.games), !isCorrecting && [ledger(night), abandon]],
    followed: ".due",
    status: draft.refusal === null ? status : refusal(draft.refusal),
    dock,
  };
}
