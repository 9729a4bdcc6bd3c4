// Advice on a roll: every keep, with what it is worth and what it costs.

import { SCORING, isEstimated, loserPaysIn } from "../house.js";
import { diceText, percent, points } from "../play/words.js";
import { aside, button, unseen } from "./controls.js";
import { diceRow } from "./dice.js";
import { element } from "./dom.js";

/**
 * What the values of some advice are.
 * @typedef {object} Measure
 * @property {string} name
 * @property {(value: number) => string} value
 * @property {(loss: number) => string} loss
 * @property {string} unit That of a loss.
 * @property {boolean} isEstimate
 */

/** @param {GameKind} kind */
export function chanceName(kind) {
  return loserPaysIn(kind) ? "chance not to pay" : "chance to win";
}

/**
 * @param {GameKind} kind
 * @param {Facing} facing
 * @returns {Measure}
 */
export function measureOf(kind, facing) {
  if (facing.totals === undefined && facing.target === null && facing.after === 0) {
    const score = (/** @type {number} */ mean) => mean.toFixed(3);
    return { name: "average score", value: score, loss: score, unit: "", isEstimate: false };
  }
  return {
    name: chanceName(kind),
    value: percent,
    loss: points,
    unit: "%",
    isEstimate: isEstimated(kind, facing),
  };
}

/**
 * @param {Measure} measure
 * @param {Advice[]} options
 * @param {number[]} roll
 */
export function adviceText(measure, options, roll) {
  const [best, next] = options;
  const keep = best.keep.length === roll.length ? "all" : diceText(best.keep);
  const worth = `${measure.name} ${measure.isEstimate ? "about " : ""}${measure.value(best.value)}`;
  let others = "";
  if (next?.loss === 0)
    others = options.at(-1)?.loss === 0 ? " Any keep does as well." : " Another does as well.";
  return [element("strong", {}, `Keep ${keep}`), `: ${worth}.${others}`];
}

/**
 * @param {Measure} measure
 * @param {Advice[]} options
 * @param {number[]} picked The dice of the keep to mark.
 * @param {(keep: number[]) => void} choose
 */
export function keepList(measure, options, picked, choose) {
  const headings = ["Tap your keep", measure.name, "Costs"].map((heading) => element("span", {}, heading));
  const items = options.map(({ keep, value, loss }) => {
    const cells = [
      element("span", {}, unseen("Keep "), diceRow(keep)),
      element("data", { value }, unseen(` ${measure.name} `), measure.value(value)),
      element(
        "data",
        { value: loss, class: loss > 0 ? "loss" : "free" },
        unseen(", costs "),
        lossText(measure, loss) + measure.unit,
      ),
    ];
    return element(
      "li",
      {},
      button(cells, () => choose(keep), { "aria-current": String(SCORING.same(keep, picked)) }),
    );
  });
  return [
    element("div", { class: "keep-headings", "aria-hidden": "true" }, headings),
    element("ol", { class: "keeps", "aria-label": "Every keep, best first" }, items),
    aside(`A keep's cost is how much worse its ${measure.name} is than the first keep's.`),
    measure.isEstimate &&
      aside("These are estimates: they suppose that everybody plays for points from the next turn on."),
  ];
}

/**
 * A loss too small to show is still not nothing.
 * @param {Pick<Measure, "loss">} measure
 * @param {number} loss
 */
export function lossText(measure, loss) {
  if (loss === 0) return "0";
  const text = measure.loss(loss);
  return Number(text) === 0 ? `<${text.slice(0, -1)}1` : text;
}
