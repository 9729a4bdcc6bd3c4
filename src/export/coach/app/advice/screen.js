// The advice screen: tap in a roll, see the best keep, tap a keep, and go on to the next roll.

import { ENGINES, RULES, SCORING } from "../house.js";
import {
  askedOf,
  diceAt,
  diceToRoll,
  isBegun,
  isRolled,
  keepIfForced,
  keptOf,
  newDraft,
  placesOf,
  scoreText,
  setRoll,
  stepBack,
  tryKeep,
} from "../play/turn.js";
import { PERSON, diceText, range } from "../play/words.js";
import { button, card, mainButton, numberMenu, paragraph, row, undoButton } from "../view/controls.js";
import { stepRow } from "../view/dice.js";
import { keepButton, keypad, keypadText, refusal, rollToChooseFrom, tray } from "../view/dock.js";
import { element } from "../view/dom.js";
import { adviceSoon, orRefusal, working } from "../view/later.js";
import { adviceText, keepList, measureOf } from "../view/keeps.js";
import { facingOf, problemWithTotals, questionFields } from "./question.js";

/** @typedef {import("./question.js").Question} Question */

const HOW_TO_ASK = {
  round: [
    "Choose the score to beat, and how many players are still to come after you. Then tap in your dice.",
    "With neither, the advice is for the best average score." +
      (SCORING.scores.includes("bust") ? ` A bust then counts ${SCORING.pointsOf("bust")}.` : ""),
  ],
  race: [
    "Give your total, and then the others' in the order that they roll after you. Then tap in your dice.",
  ],
  match: [
    "Give your total, and then the others' in the order that they roll after you. Then tap in your dice.",
    "“More turns” are yours after this one. “To come” is how many players have yet to roll in this round.",
  ],
};

/**
 * @param {Question} question
 * @returns {View}
 */
export function adviceView(question) {
  const view = stageView(question);
  return { ...view, dock: [element("div", { class: "question" }, questionFields(question)), view.dock] };
}

/** @param {Question} question */
function stageView(question) {
  if (question.isTappingHeld) return heldView(question);
  if (diceToRoll(question.draft) === 0) return endView(question);
  return isRolled(question.draft) ? keepsView(question) : tappingView(question);
}

/**
 * @param {Question} question
 * @returns {View}
 */
function tappingView(question) {
  const { draft } = question;
  const tap = (/** @type {number} */ face) => {
    setRoll(draft, [...draft.roll, face]);
    // The screen tells of a position that cannot be.
    orRefusal(() => keepIfForced(ENGINES[question.kind], facingOf(question), draft));
  };
  const problem = problemWithTotals(question);
  const startMidway = button("I hold some already", () => (question.isTappingHeld = true));
  const help = HOW_TO_ASK[question.kind].map((text) => paragraph(text));
  return {
    subject: "tapping",
    body: draft.steps.length > 0 ? turnSoFar(draft) : card("What should I keep?", help),
    status: problem === null ? keypadText(draft) : refusal(problem),
    dock: [
      tray(keptOf(draft), draft.roll),
      keypad(tap),
      row(adviceUndo(question), isBegun(draft) ? newTurnButton(question) : startMidway),
    ],
  };
}

/**
 * For somebody who asks in the middle of a turn.
 * @param {Question} question
 * @returns {View}
 */
function heldView(question) {
  const { draft } = question;
  const setHeld = (/** @type {number[]} */ held) => {
    draft.held = held;
    draft.rollsBefore = Math.max(draft.rollsBefore, Number(held.length > 0));
  };
  const finish = () => {
    question.isTappingHeld = false;
    if (draft.held.length === 0 && RULES.must_keep !== false) draft.rollsBefore = 0;
  };
  const mostRolls = typeof RULES.rolls === "number" ? RULES.rolls : RULES.dice;
  const rollsMenu = numberMenu(
    "Rolls taken so far",
    range(0, mostRolls - 1),
    draft.rollsBefore,
    (rolls) => (draft.rollsBefore = rolls),
  );
  return {
    subject: "held",
    body: card(
      "In the middle of a turn",
      paragraph("First the dice that you have kept, and then those just rolled."),
      RULES.rolls !== undefined && row(rollsMenu),
    ),
    status: `Holding ${diceText(draft.held)}. Tap in the dice that you have kept.`,
    dock: [
      tray(draft.held, []),
      keypad(draft.held.length < RULES.dice - 1 ? (face) => setHeld([...draft.held, face]) : null),
      row(
        undoButton(draft.held.length > 0 ? () => setHeld(draft.held.slice(0, -1)) : finish),
        mainButton("Now the roll", finish),
      ),
    ],
  };
}

/**
 * @param {Question} question
 * @returns {View}
 */
function keepsView(question) {
  const { kind, draft } = question;
  const facing = facingOf(question);
  const asked = askedOf(facing, draft);
  const problem = problemWithTotals(question);
  const advice = problem === null ? adviceSoon(ENGINES[kind], asked) : null;
  const subject = JSON.stringify(asked);
  const others = [adviceUndo(question), newTurnButton(question)];

  if (advice === null || advice instanceof RangeError) {
    const why = advice === null ? problem : refusalText(advice);
    const dock = [
      rollToChooseFrom(draft, { picked: [], isLocked: true }),
      row(others, mainButton("Keep…", null)),
    ];
    return { subject, body: null, status: why === null ? working() : refusal(why), dock };
  }

  const measure = measureOf(kind, facing);
  const starred = placesOf(draft.roll, advice[0].keep);
  const picked = draft.picked ?? starred;
  const take = (/** @type {number[]} */ keep) => tryKeep(ENGINES[kind], facing, draft, keep);
  return {
    subject,
    body: keepList(measure, advice, diceAt(draft.roll, picked), take),
    status: draft.refusal === null ? adviceText(measure, advice, draft.roll) : refusal(draft.refusal),
    dock: [rollToChooseFrom(draft, { picked, starred }), row(others, keepButton(draft, picked, take))],
  };
}

/**
 * An engine's own words are for programmers.
 * @param {RangeError} error
 */
function refusalText({ message }) {
  if (message.startsWith("no turn can"))
    return "No turn can come to this roll with those dice kept. Check them, and the rolls taken.";
  return "This page has no advice for those totals. Check them, and how many turns and players are to come.";
}

/**
 * @param {Question} question
 * @returns {View}
 */
function endView(question) {
  const kept = keptOf(question.draft);
  const again = mainButton("New turn", () => (question.draft = newDraft()));
  return {
    subject: "end",
    body: turnSoFar(question.draft),
    status: scoreText(PERSON, SCORING.scoreOf(kept)),
    dock: [tray(kept, []), keypad(null), row(adviceUndo(question), again)],
  };
}

/** @param {Draft} draft */
function turnSoFar(draft) {
  return card(
    "This turn",
    element(
      "ol",
      { class: "steps" },
      draft.steps.map((step) => element("li", {}, stepRow(step))),
    ),
  );
}

/** @param {Question} question */
function newTurnButton(question) {
  return button("New turn", () => (question.draft = newDraft()));
}

/** @param {Question} question */
function adviceUndo(question) {
  const { kind, draft } = question;
  if (draft.steps.length + draft.roll.length === 0) {
    return undoButton(draft.rollsBefore > 0 ? () => (question.isTappingHeld = true) : null);
  }
  const keepCount = () => orRefusal(() => ENGINES[kind].keepsOf(askedOf(facingOf(question), draft)).length);
  return undoButton(() => stepBack(draft, () => keepCount() === 1));
}
