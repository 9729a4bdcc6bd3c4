// Work that may take longer than a tap should. It waits until the tap has been answered.

import { element } from "./dom.js";

/** So many answers are remembered. */
const MOST_ANSWERS = 100;

/**
 * Null is one that has been asked for.
 * @type {Map<string, Advice[] | RangeError | null>}
 */
const answers = new Map();

/**
 * Runs `work` once the screen has been painted, and then has the screen drawn again.
 * @param {() => void} work
 */
export function afterPaint(work) {
  requestAnimationFrame(() => {
    setTimeout(() => {
      work();
      document.dispatchEvent(new Event("worked"));
    });
  });
}

/**
 * Every keep, best first, or what is wrong with the position. Null, until it has been worked out.
 * @param {Engine} engine
 * @param {Asked} asked
 */
export function adviceSoon(engine, asked) {
  const key = JSON.stringify([engine.game, asked]);
  if (!answers.has(key)) {
    if (answers.size === MOST_ANSWERS) answers.clear();
    answers.set(key, null);
    afterPaint(() =>
      answers.set(
        key,
        orRefusal(() => engine.advise(asked)),
      ),
    );
  }
  return answers.get(key) ?? null;
}

/**
 * An engine refuses a position by throwing.
 * @template Answer
 * @param {() => Answer} ask
 */
export function orRefusal(ask) {
  try {
    return ask();
  } catch (error) {
    if (error instanceof RangeError) return error;
    throw error;
  }
}

/** It fades in, so that quick work shows nothing. The browser does that even while a script runs. */
export function working() {
  return element("span", { class: "working" }, "Working it out…");
}

/** A light that pulses while a bot plays. Some take a while over a keep. */
export function thinking() {
  return element("span", { class: "thinking" });
}
