// The dice under the thumb: the tray that shows a turn, the keypad, and a roll to choose from.

import { RULES } from "../house.js";
import { diceAt, diceToRoll, keptOf, setPicked } from "../play/turn.js";
import { counted, diceText, range } from "../play/words.js";
import { button, mainButton } from "./controls.js";
import { die } from "./dice.js";
import { element } from "./dom.js";

/**
 * The kept dice, and then as much of a roll as has been tapped in.
 * @param {number[]} kept
 * @param {number[]} tapped
 */
export function tray(kept, tapped) {
  const dice = [...kept.map((face) => die(face, "kept")), ...tapped.map((face) => die(face))];
  while (dice.length < RULES.dice) dice.push(die(0));
  const label = `Holding ${diceText(kept)}${tapped.length > 0 ? `, rolled ${tapped.join(" ")}` : ""}`;
  return element("div", { class: "tray", role: "img", "aria-label": label }, dice);
}

/** @param {((face: number) => void) | null} tap With null it is greyed out. */
export function keypad(tap) {
  const keys = range(1, 6).map((face) => {
    const attributes = { "aria-label": `Add a ${face}`, "aria-keyshortcuts": String(face) };
    return button(die(face), tap && (() => tap(face)), attributes);
  });
  return element(
    "div",
    { class: "pad keypad", "data-key": "keypad", role: "group", "aria-label": "Keypad" },
    keys,
  );
}

/**
 * What to tap in next.
 * @param {Draft} draft
 */
export function keypadText(draft) {
  const left = diceToRoll(draft) - draft.roll.length;
  if (draft.roll.length === 0)
    return `Tap in the ${left === 1 ? "last die" : counted(left, "die")} just rolled.`;
  return `Rolled ${draft.roll.join(" ")}. Tap in ${left} more.`;
}

/**
 * The tray and a roll. A tap picks a die, or puts it back.
 * @param {Draft} draft
 * @param {object} shown
 * @param {number[]} shown.picked
 * @param {number[]} [shown.starred] The places of the dice that are advised.
 * @param {boolean} [shown.isLocked] Whether taps do nothing, as while a bot chooses.
 */
export function rollToChooseFrom(draft, { picked, starred = [], isLocked = false }) {
  const dice = draft.roll.map((face, place) => {
    const isPicked = picked.includes(place);
    const toggle = () =>
      setPicked(draft, isPicked ? picked.filter((other) => other !== place) : [...picked, place]);
    const isStarred = starred.includes(place);
    const attributes = {
      "aria-label": `Keep the ${face}${isStarred ? ", as advised" : ""}`,
      "aria-pressed": String(isPicked),
      "aria-keyshortcuts": String(face),
    };
    return button(
      [die(face), isStarred && element("span", { class: "star" }, "★")],
      isLocked ? null : toggle,
      attributes,
    );
  });
  const group = {
    class: "pad roll",
    "data-key": `roll ${draft.steps.length}`,
    role: "group",
    "aria-label": "The roll",
  };
  return [tray(keptOf(draft), []), element("div", group, dice)];
}

/**
 * @param {Draft} draft
 * @param {number[]} picked
 * @param {(keep: number[]) => void} take
 */
export function keepButton(draft, picked, take) {
  const keep = diceAt(draft.roll, picked);
  /** @type {Child} */
  let text = ["Keep ", element("span", { class: "faces" }, diceText(keep))];
  if (keep.length === draft.roll.length) text = "Keep all";
  if (keep.length === 0 && RULES.must_keep !== false) text = "Keep…";
  return mainButton(text, () => take(keep));
}

/**
 * Picks every die, or none if they all are.
 * @param {Draft} draft
 */
export function pickAllButton(draft) {
  const hasAll = draft.picked?.length === draft.roll.length;
  const places = hasAll ? [] : range(0, draft.roll.length - 1);
  return button(hasAll ? "None" : "All", () => setPicked(draft, places), { "aria-keyshortcuts": "a" });
}

/** @param {string} text */
export function refusal(text) {
  return element("strong", { class: "refusal" }, text);
}
