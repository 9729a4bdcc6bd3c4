// What practice has shown: the cost of the last turn's keeps, and luck against skill so far.

import { isEstimated, loserPaysIn } from "../house.js";
import { isFinished, sortOf, stateOfGame } from "../play/game.js";
import { costliestHabit, lossOf, luckOf } from "../play/grading.js";
import { PERSON, counted, diceText, percent, points, signed } from "../play/words.js";
import { aside, card, paragraph } from "../view/controls.js";
import { stepRow } from "../view/dice.js";
import { element } from "../view/dom.js";
import { chanceName, lossText } from "../view/keeps.js";
import { ownTurns } from "./sitting.js";

/** @param {number} loss */
function costText(loss) {
  return lossText({ loss: points }, loss);
}

/** @param {Grade} grade */
export function gradeText(grade) {
  const loss = lossOf(grade);
  return loss === 0 ? "Your keeps cost nothing." : `Your keeps cost ${costText(loss)} percentage points.`;
}

/**
 * Nothing, until the person has a graded turn in this game.
 * @param {Game} game
 */
export function lastTurnReport(game) {
  const last = ownTurns(game).at(-1);
  const grade = last?.turn.grade;
  if (last === undefined || grade === undefined) return null;

  const steps = last.turn.steps.map((step, place) => {
    const { best, loss } = grade.keeps[place];
    const better = best.length === step.roll.length ? "all" : diceText(best);
    const verdict = loss > 0 ? `Cost ${costText(loss)}%. Better: keep ${better}` : "Cost nothing";
    return element("li", {}, stepRow(step), element("span", { class: loss > 0 ? "loss" : "free" }, verdict));
  });
  const chance = `${isEstimated(game.kind, last.facing) ? "estimated " : ""}${chanceName(game.kind)}`;
  const change = `Your ${chance} went from ${percent(grade.par)} to ${percent(grade.result)}`;
  const causes = `${signed(points(luckOf(grade)))} from the dice, and ${signed(points(-lossOf(grade)))} from your keeps`;
  return card("Your last turn", element("ol", { class: "steps" }, steps), aside(`${change}: ${causes}.`));
}

/**
 * Over the games of one sort, as `review` would grade their log.
 * @param {Game[]} games
 * @param {GameChoice} choice
 */
export function summary(games, choice) {
  const ofSort = games.filter((game) => sortOf(game) === sortOf(choice));
  const grades = ofSort.flatMap((game) => game.turns.flatMap((turn) => turn.grade ?? []));
  if (grades.length === 0) return null;

  const mean = (/** @type {(grade: Grade) => number} */ figure) => {
    return grades.reduce((total, grade) => total + figure(grade), 0) / grades.length;
  };
  const par = mean((grade) => grade.par);
  const luck = mean(luckOf);
  const loss = mean(lossOf);
  const result = mean((grade) => grade.result);
  const figures = [
    figureOf("Before", par, percent(par)),
    figureOf("Luck", luck, signed(points(luck))),
    figureOf("Keeps", -loss, signed(points(-loss))),
    figureOf("After", result, percent(result)),
  ];
  const hasEstimates = ofSort.some((game) =>
    ownTurns(game).some(({ facing }) => isEstimated(game.kind, facing)),
  );
  const chance = `${hasEstimates ? "estimated " : ""}${chanceName(choice.kind)}`;
  return card(
    `Luck and skill in ${sortOf(choice)}`,
    element("dl", { class: "figures" }, figures),
    paragraph(habitText(grades)),
    aside(
      `That is your ${chance}, on average over ${counted(grades.length, "turn")}. `,
      "Luck evens out in the long run, so skill shows in what your keeps cost. ",
      recordText(ofSort, choice.kind),
    ),
  );
}

/**
 * @param {string} name
 * @param {number} value
 * @param {string} text
 */
function figureOf(name, value, text) {
  return element("div", {}, element("dt", {}, name), element("dd", {}, element("data", { value }, text)));
}

/** @param {Grade[]} grades */
function habitText(grades) {
  const habit = costliestHabit(grades);
  if (habit === null) return "No keep of yours has cost anything.";
  const cost = `${counted(habit.count, "time")}, for ${costText(habit.loss)} percentage points in all`;
  return ["Costliest habit: ", element("strong", {}, habit.name), ` (${cost}).`];
}

/**
 * @param {Game[]} games
 * @param {GameKind} kind
 */
function recordText(games, kind) {
  const finished = games.filter(isFinished);
  if (finished.length === 0) return "";
  const shared = finished.filter((game) =>
    stateOfGame(game).outcome?.sharers.includes(game.seats.indexOf(PERSON)),
  );
  return `You have ${loserPaysIn(kind) ? "paid in" : "won or shared"} ${shared.length} of ${counted(finished.length, kind)}.`;
}
