// The two ways to enter a turn: die by die, or by its score.

import { ENGINES, RULES, SCORING } from "../house.js";
import { setsTheCap } from "../play/game.js";
import {
  finishedTurn,
  isBegun,
  isRolled,
  keepIfForced,
  keptOf,
  newDraft,
  setRoll,
  tryKeep,
} from "../play/turn.js";
import { capitalised, counted, diceText, listed, range } from "../play/words.js";
import { askFirst, button, numberMenu, row, undoButton } from "../view/controls.js";
import { keepButton, keypad, keypadText, pickAllButton, rollToChooseFrom, tray } from "../view/dock.js";
import { element } from "../view/dom.js";
import { addTurn, canUndo, corrected, undo } from "./entries.js";

/** @typedef {import("./night.js").Night} Night */
/** @typedef {import("./night.js").OpenTurn} OpenTurn */

/**
 * @param {Night} night
 * @param {OpenTurn} open
 */
export function diceDock(night, open) {
  const { game, due, draft } = open;
  const engine = ENGINES[game.kind];

  if (isRolled(draft)) {
    const picked = draft.picked ?? [];
    const keep = keepButton(draft, picked, (dice) => {
      tryKeep(engine, due.facing, draft, dice);
      enterIfFinished(night, open);
    });
    return {
      prompt: `Rolled ${diceText(draft.roll)}. Tap the dice kept.`,
      dock: [rollToChooseFrom(draft, { picked }), row(backButton(night), pickAllButton(draft), keep)],
    };
  }

  const keys = keypad((face) => {
    setRoll(draft, [...draft.roll, face]);
    keepIfForced(engine, due.facing, draft);
    enterIfFinished(night, open);
  });
  return {
    prompt: keypadText(draft),
    dock: [tray(keptOf(draft), draft.roll), keys, row(backButton(night), onlyScoreButton(night, draft))],
  };
}

/**
 * @param {Night} night
 * @param {Draft} draft
 */
function onlyScoreButton(night, draft) {
  const act = () => {
    night.isScoreOnly = true;
    Object.assign(draft, newDraft());
  };
  const question = "Forget this turn's dice, and give only its score?";
  const ask = () => askFirst({ question, answer: "Forget them", act });
  return button("Only the score", draft.steps.length > 0 ? ask : act);
}

/**
 * @param {Night} night
 * @param {OpenTurn} open
 */
export function scoreDock(night, { game, due }) {
  const needsRolls = setsTheCap(due);
  const keyFor = (/** @type {Score} */ score) => {
    const turn = { seat: due.seat, steps: [], score, rolls: needsRolls ? night.rollsUsed : 0 };
    return button(capitalised(String(score)), () => enterTurn(night, game, turn));
  };
  const keys = SCORING.scores.filter((score) => score !== "bust").map(keyFor);
  const bust = SCORING.scores.includes("bust") && keyFor("bust");
  const rolls = numberMenu(
    "Rolls taken",
    range(1, RULES.dice),
    night.rollsUsed,
    (used) => (night.rollsUsed = used),
  );
  const toDice = button("Tap in dice", () => (night.isScoreOnly = false));
  return {
    prompt: needsRolls ? "Choose the rolls taken, and then tap the score." : "Tap the score.",
    dock: [
      element("div", { class: "scores", role: "group", "aria-label": "Scores" }, keys),
      row(backButton(night), needsRolls && rolls, toDice, bust),
    ],
  };
}

/**
 * A correction that has nothing left to undo is given up.
 * @param {Night} night
 */
function backButton(night) {
  return canUndo(night) ? undoButton(() => undo(night)) : button("Cancel", () => (night.correction = null));
}

/**
 * @param {Night} night
 * @param {OpenTurn} open
 */
function enterIfFinished(night, { game, due, draft }) {
  const turn = finishedTurn(draft, due.seat);
  if (turn !== null) enterTurn(night, game, turn);
}

/**
 * @param {Night} night
 * @param {Game} game
 * @param {PlayedTurn} turn
 */
function enterTurn(night, game, turn) {
  const { correction } = night;
  if (correction === null) {
    addTurn(night, game, turn);
    return;
  }
  correction.draft = newDraft();
  const after = corrected(night, correction, turn);
  const act = () => Object.assign(night, after);

  const losses = [];
  const lostTurns = game.turns.length - after.games[correction.game].turns.length;
  if (lostTurns > 0) losses.push(`${counted(lostTurns, "later turn")} of this ${game.kind}`);
  if (isBegun(night.draft) && !isBegun(after.draft)) losses.push("the dice that were being tapped in");
  if (losses.length === 0) {
    act();
    return;
  }
  const question = `With that score, play would have gone another way. Correct it, and drop ${listed(losses)}?`;
  askFirst({ question, answer: "Correct it", act });
}
