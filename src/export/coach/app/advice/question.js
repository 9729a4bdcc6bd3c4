// What the advice screen is told of the table, and the fields that ask for it.

import { HOUSE, LEADER_CAPS, RULES, SCORING } from "../house.js";
import { usualChoice } from "../play/game.js";
import { newDraft } from "../play/turn.js";
import { range } from "../play/words.js";
import { gameMenu, menu, numberMenu, row, textField } from "../view/controls.js";
import { element } from "../view/dom.js";

const MOST_TOTALS = 12;

/**
 * @typedef {object} Question
 * @property {GameKind} kind
 * @property {Score | null} target
 * @property {number} after
 * @property {number} cap
 * @property {string[]} totals As typed: the player's own, and then the others' in order of play.
 * @property {number} turnsLeft
 * @property {Draft} draft
 * @property {boolean} isTappingHeld Whether the keypad is for the dice that are kept already.
 */

/** @returns {Question} */
export function newQuestion() {
  const table = { target: null, after: 0, cap: RULES.dice, totals: ["", ""], turnsLeft: 0 };
  return { kind: "round", ...table, draft: newDraft(), isTappingHeld: false };
}

/**
 * Only a plain race has no rounds to finish.
 * @param {GameKind} kind
 */
function hasSeatsToCome(kind) {
  return kind !== "race" || RULES.equal_turns === true;
}

/** @param {Question} question */
function seatsToCome({ kind, after, totals }) {
  if (kind === "round") return Math.min(after, HOUSE.most_after);
  return hasSeatsToCome(kind) ? Math.min(after, totals.length - 1) : 0;
}

/**
 * @param {Question} question Its totals must be sound.
 * @returns {Facing}
 */
export function facingOf(question) {
  const { kind, target, cap, totals, turnsLeft } = question;
  const after = seatsToCome(question);
  if (kind === "round") return LEADER_CAPS && target !== null ? { target, after, cap } : { target, after };
  const facing = { target: null, after, totals: totals.map(Number) };
  return kind === "match" ? { ...facing, turns_left: turnsLeft } : facing;
}

/**
 * What is wrong with the totals, or null. An empty one is 0.
 * @param {Question} question
 */
export function problemWithTotals(question) {
  const { kind, totals } = question;
  if (kind === "round") return null;
  if (!totals.every((typed) => /^\s*\d*\s*$/.test(typed)))
    return "A total must be a whole number, such as 42.";
  if (kind === "match") return null;

  const stillRacing = RULES.equal_turns ? totals.slice(0, 1 + seatsToCome(question)) : totals;
  if (stillRacing.every((typed) => Number(typed) < RULES.race_to)) return null;
  if (!RULES.equal_turns) return `A total of ${RULES.race_to} or more has won the race already.`;
  return `Only those who have rolled in this round can have ${RULES.race_to} or more. Check how many are to come.`;
}

/** @param {Question} question */
export function questionFields(question) {
  const game = gameMenu(question.kind, (kind) => {
    // A match is offered from its first turn, as totals of 0 suggest.
    question.kind = kind;
    question.turnsLeft = usualChoice().rounds - 1;
    question.after = kind === "match" ? question.totals.length - 1 : 0;
  });
  if (question.kind === "round") return row(game, roundMenus(question));
  return [row(game, contestMenus(question)), totalFields(question)];
}

/** @param {Question} question */
function roundMenus(question) {
  const targets = ["none", ...SCORING.scores].map((score) => ({ value: String(score), text: String(score) }));
  const chooseTarget = (/** @type {string} */ value) => {
    question.target = SCORING.scores.find((score) => String(score) === value) ?? null;
  };
  const hasCap = LEADER_CAPS && question.target !== null;
  return [
    menu("To beat", targets, String(question.target ?? "none"), chooseTarget),
    afterMenu(question, HOUSE.most_after + 1),
    hasCap && numberMenu("Most rolls", range(1, RULES.dice), question.cap, (cap) => (question.cap = cap)),
  ];
}

/** @param {Question} question */
function contestMenus(question) {
  const { kind, totals, turnsLeft } = question;
  const resize = (/** @type {number} */ players) => {
    question.totals = Array.from({ length: players }, (_, seat) => totals[seat] ?? "");
  };
  // The stored number may be from a page with longer matches.
  const turns = range(0, Math.max(HOUSE.longest_match - 1, turnsLeft));
  return [
    numberMenu("Players", range(2, MOST_TOTALS), totals.length, resize),
    kind === "match" && numberMenu("More turns", turns, turnsLeft, (left) => (question.turnsLeft = left)),
    hasSeatsToCome(kind) && afterMenu(question, totals.length),
  ];
}

/**
 * @param {Question} question
 * @param {number} players
 */
function afterMenu(question, players) {
  return numberMenu(
    "To come",
    range(0, players - 1),
    seatsToCome(question),
    (after) => (question.after = after),
  );
}

/** @param {Question} question */
function totalFields({ totals }) {
  const fields = totals.map((typed, seat) => {
    const attributes = { inputmode: "numeric", maxlength: 5, placeholder: "0" };
    return textField(totalLabel(seat, totals.length), typed, (total) => (totals[seat] = total), attributes);
  });
  return element("div", { class: "totals", role: "group", "aria-label": "Totals" }, fields);
}

/**
 * @param {number} seat From the player's own.
 * @param {number} players
 */
function totalLabel(seat, players) {
  if (players === 2) return seat === 0 ? "Your total" : "Their total";
  return ["Yours", "Next", "2nd", "3rd"][seat] ?? `${seat}th`;
}
