// Buttons, fields and questions. A handler only changes the state, and the screen then follows.

import { GAME_KINDS, HOUSE, RULES } from "../house.js";
import { capitalised, range } from "../play/words.js";
import { element } from "./dom.js";

/**
 * @typedef {object} Option
 * @property {string} value
 * @property {string} text
 */

/**
 * @param {Child} content
 * @param {(() => void) | null} act With null it is greyed out.
 * @param {Record<string, string>} attributes
 */
export function button(content, act, attributes = {}) {
  return element("button", { type: "button", onclick: act, disabled: act === null, ...attributes }, content);
}

/**
 * The one that moves play on. Enter presses it.
 * @param {Child} content
 * @param {(() => void) | null} act
 */
export function mainButton(content, act) {
  return button(content, act, { class: "main", "aria-keyshortcuts": "Enter", "data-key": "main" });
}

/** @param {(() => void) | null} act */
export function undoButton(act) {
  return button("Undo", act, { "aria-keyshortcuts": "Backspace" });
}

/** @param {...Child} controls */
export function row(...controls) {
  return element("div", { class: "row" }, controls);
}

/**
 * @param {string} heading
 * @param {...Child} content
 */
export function card(heading, ...content) {
  return element("section", { class: "card", "data-key": heading }, element("h2", {}, heading), content);
}

/** @param {...Child} content */
export function paragraph(...content) {
  return element("p", {}, content);
}

/** @param {...Child} content */
export function aside(...content) {
  return element("p", { class: "aside" }, content);
}

/**
 * For a screen reader alone.
 * @param {string} text
 */
export function unseen(text) {
  return element("span", { class: "unseen" }, text);
}

/**
 * @param {string} label
 * @param {HTMLElement} field
 */
function labelled(label, field) {
  field.setAttribute("aria-label", label);
  return element("label", { "data-key": label }, element("span", {}, label), field);
}

/**
 * @param {string} label
 * @param {Option[]} options
 * @param {string} chosen
 * @param {(value: string) => void} choose
 */
export function menu(label, options, chosen, choose) {
  const items = options.map(({ value, text }) =>
    element("option", { value, selected: value === chosen }, text),
  );
  return labelled(label, element("select", { oninput: (event) => choose(valueOf(event)) }, items));
}

/**
 * @param {string} label
 * @param {number[]} numbers
 * @param {number} chosen
 * @param {(number: number) => void} choose
 */
export function numberMenu(label, numbers, chosen, choose) {
  const options = numbers.map((number) => ({ value: String(number), text: String(number) }));
  return menu(label, options, String(chosen), (value) => choose(Number(value)));
}

/**
 * @param {string} label
 * @param {string} typed
 * @param {(typed: string) => void} type
 * @param {Record<string, string | number>} attributes
 */
export function textField(label, typed, type, attributes) {
  const oninput = (/** @type {Event} */ event) => type(valueOf(event));
  return labelled(
    label,
    element("input", { type: "text", autocomplete: "off", value: typed, oninput, ...attributes }),
  );
}

/** @param {Event} event */
function valueOf(event) {
  return /** @type {HTMLInputElement} */ (event.target).value;
}

/**
 * @param {GameKind} chosen
 * @param {(kind: GameKind) => void} choose
 */
export function gameMenu(chosen, choose) {
  const options = GAME_KINDS.map((kind) => ({ value: kind, text: capitalised(kind) }));
  return menu("Game", options, chosen, (kind) => choose(/** @type {GameKind} */ (kind)));
}

/** @param {GameChoice} choice */
export function choiceMenus(choice) {
  const lengths = range(1, Math.max(HOUSE.longest_match, choice.rounds));
  return [
    gameMenu(choice.kind, (kind) => (choice.kind = kind)),
    choice.kind === "match" &&
      numberMenu("Rounds", lengths, choice.rounds, (rounds) => (choice.rounds = rounds)),
  ];
}

/** @param {GameChoice} choice */
export function choiceText({ kind, rounds }) {
  if (kind === "race") return `A race adds up your turns, to ${RULES.race_to}.`;
  if (kind === "match" && rounds > 1) return `A match adds up ${rounds} turns each.`;
  return `A ${kind} is one turn each.`;
}

/**
 * @typedef {object} Confirmation
 * @property {string} question
 * @property {string} answer The words on the button that goes ahead.
 * @property {() => void} act
 */

/**
 * For what cannot be undone.
 * @param {string} text
 * @param {Confirmation} confirmation
 */
export function dangerButton(text, confirmation) {
  return row(button(text, () => askFirst(confirmation), { class: "danger" }));
}

/** @param {Confirmation} confirmation */
export function askFirst({ question, answer, act }) {
  const goAhead = () => {
    act();
    closeDialog();
  };
  const buttons = row(
    button(answer, goAhead, { class: "danger" }),
    button("Cancel", closeDialog, { autofocus: "" }),
  );
  const dialog = /** @type {HTMLDialogElement} */ (element("dialog", { "aria-label": question }));
  dialog.append(paragraph(question), buttons);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

export function closeDialog() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
