// A turn as it is played or tapped in: a roll, a keep, and so on.

import { RULES, SCORING } from "../house.js";
import { doing, sorted } from "./words.js";

/** @returns {Draft} */
export function newDraft() {
  return { held: [], rollsBefore: 0, steps: [], roll: [], picked: null, refusal: null };
}

/** @param {readonly Step[]} steps */
export function keptIn(steps) {
  return sorted(steps.flatMap((step) => step.keep));
}

/** @param {Draft} draft */
export function keptOf(draft) {
  return sorted([...draft.held, ...keptIn(draft.steps)]);
}

/** @param {Draft} draft */
export function diceToRoll(draft) {
  return RULES.dice - keptOf(draft).length;
}

/** @param {Draft} draft */
export function isBegun(draft) {
  return draft.held.length + draft.steps.length + draft.roll.length > 0;
}

/**
 * Whether a whole roll waits for its keep.
 * @param {Draft} draft
 */
export function isRolled(draft) {
  return draft.roll.length > 0 && draft.roll.length === diceToRoll(draft);
}

/**
 * @param {Facing} facing
 * @param {Draft} draft It must be rolled.
 * @returns {Asked}
 */
export function askedOf(facing, draft) {
  const rollNumber = draft.rollsBefore + draft.steps.length + 1;
  return { ...facing, kept: keptOf(draft), roll: [...draft.roll], roll_number: rollNumber };
}

/**
 * @param {Draft} draft
 * @param {number[]} roll
 */
export function setRoll(draft, roll) {
  draft.roll = roll;
  setPicked(draft, null);
}

/**
 * @param {Draft} draft
 * @param {number[] | null} places
 */
export function setPicked(draft, places) {
  draft.picked = places;
  draft.refusal = null;
}

/**
 * @param {number[]} roll
 * @param {number[]} keep
 */
export function placesOf(roll, keep) {
  /** @type {number[]} */
  const places = [];
  for (const face of keep) {
    places.push(roll.findIndex((own, place) => own === face && !places.includes(place)));
  }
  return places;
}

/**
 * @param {number[]} roll
 * @param {number[]} places
 */
export function diceAt(roll, places) {
  return sorted(places.map((place) => roll[place]));
}

/**
 * @param {Draft} draft
 * @param {number[]} keep It must be legal.
 */
export function takeKeep(draft, keep) {
  draft.steps.push({ roll: draft.roll, keep: sorted(keep) });
  setRoll(draft, []);
}

/**
 * Takes the keep, or else notes why the rules forbid it. Gives which.
 * @param {Engine} engine
 * @param {Facing} facing
 * @param {Draft} draft
 * @param {number[]} keep
 */
export function tryKeep(engine, facing, draft, keep) {
  const asked = askedOf(facing, draft);
  if (engine.keepsOf(asked).some((legal) => engine.same(legal, keep))) {
    takeKeep(draft, keep);
    return true;
  }
  draft.refusal = whyForbidden(engine, asked, keep);
  return false;
}

/**
 * Where there is no choice, there is nothing to ask.
 * @param {Engine} engine
 * @param {Facing} facing
 * @param {Draft} draft
 */
export function keepIfForced(engine, facing, draft) {
  if (isRolled(draft) && engine.keepsOf(askedOf(facing, draft)).length === 1) takeKeep(draft, draft.roll);
}

/**
 * @param {Engine} engine
 * @param {Asked} asked
 * @param {number[]} keep
 */
function whyForbidden(engine, asked, keep) {
  if (engine.rollsLeft(asked) === 0) return "This is the last roll, so every die must be kept.";
  if (keep.length === 0) return "At least one die must be kept from every roll. Tap the dice to keep.";
  if (RULES.in_order && engine.missing([...asked.kept, ...keep]).length > 0) {
    const due = RULES.qualifiers.slice(asked.kept.length).map((face) => `a ${face}`);
    return `To roll on, keep ${due.join(", then ")}${due.length > 1 ? "," : ""} before any other die.`;
  }
  return "Dice are kept for their points only all together. Keep everything, or only qualifiers.";
}

/**
 * Takes back the last die that was tapped in, or else the last keep.
 * @param {Draft} draft
 * @param {() => boolean} isForced Whether the draft's roll leaves no choice, so that nobody made its keep.
 */
export function stepBack(draft, isForced) {
  const step = draft.roll.length === 0 ? draft.steps.pop() : undefined;
  if (step !== undefined) {
    setRoll(draft, step.roll);
    setPicked(draft, placesOf(step.roll, step.keep));
    if (!isForced()) return;
  }
  setRoll(draft, draft.roll.slice(0, -1));
}

/**
 * Null, while it has dice to roll.
 * @param {Draft} draft
 * @param {number} seat
 * @returns {PlayedTurn | null}
 */
export function finishedTurn(draft, seat) {
  if (diceToRoll(draft) > 0) return null;
  return { seat, steps: draft.steps, score: SCORING.scoreOf(keptOf(draft)), rolls: draft.steps.length };
}

/**
 * @param {string} name
 * @param {Score} score
 */
export function scoreText(name, score) {
  if (score === "bust") return `${doing([name], "bust")}.`;
  return `${doing([name], "score")} ${score}${score === SCORING.midnight ? ": midnight!" : "."}`;
}
