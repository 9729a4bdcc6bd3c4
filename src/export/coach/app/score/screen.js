// The score screen: seat the people, and then tap in each roll and keep, or only each score.

import { ENGINES, RULES, SCORING } from "../house.js";
import { dueText, latestScoreText, outcomeText, setsTheCap, standingOf } from "../play/game.js";
import { finishedTurn, isBegun, isRolled, keepIfForced, keptOf, newDraft, setRoll, tryKeep } from "../play/turn.js";
import { capitalised, counted, diceText, doing, range } from "../play/words.js";
import { board } from "../view/board.js";
import { askFirst, button, choiceMenus, choiceText, mainButton, menu, numberMenu, row, textField, undoButton } from "../view/controls.js";
import { keepButton, keypad, keypadText, pickAllButton, refusal, rollToChooseFrom, tray } from "../view/dock.js";
import { element } from "../view/dom.js";
import { ledger } from "./ledger.js";
import { anteOf, applyCorrection, correctedTurns, dropGame, entryOf, gameStarter, nextStarter, undoer } from "./night.js";
import { nameForm, peopleCard } from "./people.js";

/** @typedef {import("./night.js").Night} Night */
/** @typedef {import("./night.js").Entry} Entry */

/**
 * @param {Night} night
 * @returns {View}
 */
export function scoreView(night) {
  const entry = entryOf(night);
  if (entry !== null) return entryView(night, entry);
  const game = night.games.at(-1);
  const outcome = game && standingOf(game).outcome;
  return game && outcome && !night.isSeating ? resultView(night, game, outcome) : seatingView(night);
}

/**
 * @param {Night} night
 * @returns {View}
 */
function seatingView(night) {
  const { people, choice } = night;
  const starter = people[nextStarter(night)];
  const starters = people.map((name) => ({ value: name, text: name }));
  const settings = row(
    choiceMenus(choice),
    textField("Ante", night.ante, (ante) => (night.ante = ante), { inputmode: "decimal", maxlength: 9 }),
    people.length > 1 && menu("Starts", starters, starter, (name) => (night.starter = name)),
  );
  const back = night.games.length > 0 && button("Back", () => (night.isSeating = false));
  return {
    subject: "seating",
    body: [peopleCard(night), ledger(night)],
    status: seatingStatus(night),
    dock: [nameForm(night), settings, row(back, mainButton(`Start a ${choice.kind}`, gameStarter(night)))],
  };
}

/** @param {Night} night */
function seatingStatus(night) {
  const { people, choice, naming } = night;
  if (naming.refusal !== null) return refusal(naming.refusal);
  if (anteOf(night) === null) return refusal("The ante must be an amount, such as 1 or 0.50.");
  if (people.length < 2) return "Add two or more players.";
  return `${counted(people.length, "player")}. ${choiceText(choice)}`;
}

/**
 * @param {Night} night
 * @param {Game} game
 * @param {Outcome} outcome
 * @returns {View}
 */
function resultView(night, game, outcome) {
  const start = gameStarter(night);
  const next = start && ` ${doing([night.people[nextStarter(night)]], "start")} next.`;
  return {
    subject: "result",
    body: [board(game, night.games), ledger(night)],
    status: [latestScoreText(game), element("strong", {}, outcomeText(game, outcome)), next],
    dock: row(undoButton(undoer(night)), button("Change table", () => (night.isSeating = true)), mainButton(`Next ${night.choice.kind}`, start)),
  };
}

/**
 * @param {Night} night
 * @param {Entry} entry
 * @returns {View}
 */
function entryView(night, entry) {
  const { game, due, draft } = entry;
  const isCorrecting = night.correction !== null;
  let lead = isBegun(draft) ? "" : latestScoreText(game);
  if (isCorrecting) lead = "Correcting. ";
  const aim = [lead, element("strong", {}, dueText(game, due))];

  const { prompt, dock } = night.isScoreOnly && !isBegun(draft) ? scoreDock(night, entry) : diceDock(night, entry);
  const question = `Abandon this ${game.kind}? Its turns will be forgotten, and nobody pays for it.`;
  const abandon = button(`Abandon this ${game.kind}`, () => askFirst(question, "Abandon it", () => dropGame(night, game)), { class: "danger" });
  return {
    subject: `entry ${isCorrecting}`,
    body: [board(game, night.games), !isCorrecting && [ledger(night), row(abandon)]],
    status: draft.refusal === null ? [aim, ` ${prompt}`] : refusal(draft.refusal),
    dock,
  };
}

/**
 * @param {Night} night
 * @param {Entry} entry
 */
function diceDock(night, entry) {
  const { game, due, draft } = entry;
  const engine = ENGINES[game.kind];
  const enterIfFinished = () => {
    const turn = finishedTurn(draft, due.seat);
    if (turn !== null) enterTurn(night, game, turn);
  };

  if (isRolled(draft)) {
    const picked = draft.picked ?? [];
    const take = (/** @type {number[]} */ keep) => tryKeep(engine, due.facing, draft, keep) && enterIfFinished();
    const buttons = row(backButton(night), pickAllButton(draft), keepButton(draft, picked, take));
    return { prompt: `Rolled ${diceText(draft.roll)}. Tap the dice kept.`, dock: [rollToChooseFrom(draft, { picked }), buttons] };
  }

  const tap = (/** @type {number} */ face) => {
    setRoll(draft, [...draft.roll, face]);
    keepIfForced(engine, due.facing, draft);
    enterIfFinished();
  };
  const toScores = () => {
    night.isScoreOnly = true;
    Object.assign(draft, newDraft());
  };
  const loseDice = () => askFirst("Forget this turn's dice, and give only its score?", "Only the score", toScores);
  const buttons = row(backButton(night), button("Only the score", draft.steps.length > 0 ? loseDice : toScores));
  return { prompt: keypadText(draft), dock: [tray(keptOf(draft), draft.roll), keypad(tap), buttons] };
}

/**
 * @param {Night} night
 * @param {Entry} entry
 */
function scoreDock(night, { game, due }) {
  const needsRolls = setsTheCap(due);
  const keyFor = (/** @type {Score} */ score) => {
    const turn = { seat: due.seat, steps: [], score, rolls: needsRolls ? night.rollsUsed : 0 };
    return button(capitalised(String(score)), () => enterTurn(night, game, turn));
  };
  const keys = SCORING.scores.filter((score) => score !== "bust").map(keyFor);
  const bust = SCORING.scores.includes("bust") && keyFor("bust");
  const rolls = needsRolls && numberMenu("Rolls taken", range(1, RULES.dice), night.rollsUsed, (used) => (night.rollsUsed = used));
  return {
    prompt: needsRolls ? "Choose the rolls taken, and then tap the score." : "Tap the score.",
    dock: [
      element("div", { class: "scores", role: "group", "aria-label": "Scores" }, keys),
      row(backButton(night), rolls, button("Tap in dice", () => (night.isScoreOnly = false)), bust),
    ],
  };
}

/**
 * A correction that has nothing left to undo is given up.
 * @param {Night} night
 */
function backButton(night) {
  const undo = undoer(night);
  if (undo === null && night.correction !== null) return button("Cancel", () => (night.correction = null));
  return undoButton(undo);
}

/**
 * @param {Night} night
 * @param {Game} game
 * @param {PlayedTurn} turn
 */
function enterTurn(night, game, turn) {
  if (night.correction === null) {
    game.turns = [...game.turns, turn];
    night.draft = newDraft();
    return;
  }
  const turns = correctedTurns(game, night.correction.turn, turn);
  const lost = game.turns.length - turns.length;
  night.correction.draft = newDraft();
  if (lost === 0) {
    applyCorrection(night, game, turns);
    return;
  }
  const question = `With that score, ${counted(lost, "later turn")} of this ${game.kind} would not have been played so. Correct it, and drop ${lost === 1 ? "that one" : "those"}?`;
  askFirst(question, "Correct it", () => applyCorrection(night, game, turns));
}
