// Dice, drawn with pips.

import { placesOf } from "../play/turn.js";
import { diceText } from "../play/words.js";
import { element } from "./dom.js";

/**
 * The style sheet has the pips.
 * @param {number} face With 0, the place of a die that is still to come.
 * @param {string} look
 */
export function die(face, look = "") {
  return element("span", { class: `die face-${face} ${look}` });
}

/** @param {number[]} dice */
export function diceRow(dice) {
  if (dice.length === 0) return element("span", { class: "dice" }, "nothing");
  return element(
    "span",
    { class: "dice", role: "img", "aria-label": diceText(dice) },
    dice.map((face) => die(face)),
  );
}

/**
 * A roll, in which the dice that were not kept are faint.
 * @param {Step} step
 */
export function stepRow({ roll, keep }) {
  const kept = placesOf(roll, keep);
  const dice = roll.map((face, place) => die(face, kept.includes(place) ? "" : "faint"));
  const label = `rolled ${diceText(roll)}, kept ${diceText(keep)}`;
  return element("span", { class: "dice", role: "img", "aria-label": label }, dice);
}
