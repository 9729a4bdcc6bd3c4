// Luck and skill, as `review` parts them: a turn's result is its par, plus its luck, less its loss.

import { SCORING } from "../house.js";
import { keptIn } from "./turn.js";

const QUALIFIER = "a qualifier";

/**
 * @typedef {object} Habit
 * @property {string} name
 * @property {number} count
 * @property {number} loss Of all of them together.
 */

/**
 * @param {Engine} engine
 * @param {Facing} facing
 * @param {Step[]} steps
 * @returns {Grade}
 */
export function gradeOf(engine, facing, steps) {
  const keeps = [];
  let result = 0;
  for (const [before, step] of steps.entries()) {
    const kept = keptIn(steps.slice(0, before));
    const options = engine.advise({ ...facing, kept, roll: step.roll, roll_number: before + 1 });
    const { value, loss } = optionFor(options, step.keep);
    keeps.push({ best: options[0].keep, loss, habit: loss > 0 ? habitOf(kept, step, options) : null });
    result = value;
  }
  return { par: engine.parOf(facing), result, keeps };
}

/**
 * @param {Advice[]} options
 * @param {number[]} keep A legal one.
 */
function optionFor(options, keep) {
  return options.filter((option) => SCORING.same(option.keep, keep))[0];
}

/**
 * The kinds are those of `src/question/leaks/habit.rs`.
 * @param {number[]} kept
 * @param {Step} step
 * @param {Advice[]} options
 */
function habitOf(kept, { roll, keep }, options) {
  if (optionFor(options, roll).loss === 0) return "rolling on instead of keeping everything";
  const extra = oddDie(kept, keep, options[0].keep);
  const missed = oddDie(kept, options[0].keep, keep);
  if (extra === null) return `wrongly passing over ${missed}`;
  if (missed === null) {
    return keep.length === roll.length
      ? "keeping everything instead of rolling on"
      : `wrongly keeping ${extra}`;
  }
  return extra === missed ? "keeping the wrong qualifier" : `keeping ${extra} when ${missed} is better`;
}

/**
 * The die that stands for all that one keep has and another lacks: a qualifier, or else the lowest.
 * @param {number[]} kept
 * @param {number[]} keep
 * @param {number[]} other
 */
function oddDie(kept, keep, other) {
  const odd = SCORING.minus(keep, other);
  if (odd.length === 0) return null;
  const missing = SCORING.missing([...kept, ...other]);
  return odd.some((face) => missing.includes(face)) ? QUALIFIER : `a ${Math.min(...odd)}`;
}

/** @param {Grade} grade */
export function lossOf(grade) {
  return grade.keeps.reduce((total, { loss }) => total + loss, 0);
}

/** @param {Grade} grade */
export function luckOf(grade) {
  return grade.result - grade.par + lossOf(grade);
}

/**
 * Null, if no keep has lost anything.
 * @param {Grade[]} grades
 */
export function costliestHabit(grades) {
  /** @type {Map<string, Habit>} */
  const habits = new Map();
  for (const { habit: name, loss } of grades.flatMap((grade) => grade.keeps)) {
    if (name === null) continue;
    const before = habits.get(name) ?? { name, count: 0, loss: 0 };
    habits.set(name, { name, count: before.count + 1, loss: before.loss + loss });
  }
  return [...habits.values()].sort((a, b) => b.loss - a.loss).at(0) ?? null;
}
