// The screens, each with what it remembers.

import { newQuestion } from "./advice/question.js";
import { adviceView } from "./advice/screen.js";
import { HOUSE } from "./house.js";
import { practiceView } from "./practice/screen.js";
import { newSitting } from "./practice/sitting.js";
import { newNight } from "./score/night.js";
import { scoreView } from "./score/screen.js";
import { card, dangerButton, paragraph } from "./view/controls.js";
import { Stored } from "./view/stored.js";

/**
 * @typedef {object} CoachScreen
 * @property {string} name As in the address, after the `#`.
 * @property {string} label
 * @property {Stored<object>} stored
 * @property {() => View} view
 */

// A sitting cannot go on with other bots, or in a match that is too long for this page.
const SITTING_NAME = `practice ${JSON.stringify([HOUSE.bots.map((bot) => bot.name), HOUSE.longest_match])}`;

export const SCREENS = [
  screenOf("advice", "Advice", new Stored("advice", newQuestion), adviceView),
  screenOf("practice", "Practice", new Stored(SITTING_NAME, newSitting), practiceView),
  screenOf("score", "Keep score", new Stored("night", newNight), scoreView),
  screenOf("rules", "Rules", new Stored("rules", () => ({})), rulesView),
];

/**
 * @template {object} State
 * @param {string} name
 * @param {string} label
 * @param {Stored<State>} stored
 * @param {(state: State) => View} viewOf
 * @returns {CoachScreen}
 */
function screenOf(name, label, stored, viewOf) {
  const view = () => {
    if (stored.problem !== null) return stuckView(stored, stored.problem);
    try {
      return viewOf(stored.state);
    } catch (error) {
      return stuckView(stored, failureText(error));
    }
  };
  return { name, label, stored, view };
}

/** @param {unknown} error */
export function failureText(error) {
  return `This screen cannot go on from what it has stored. ${error}`;
}

/**
 * @param {Stored<object>} stored
 * @param {string} problem
 * @returns {View}
 */
function stuckView(stored, problem) {
  const question = "Forget what this screen had stored?";
  const clear = dangerButton("Start afresh", { question, answer: "Forget it", act: () => stored.clear() });
  return { subject: "stuck", body: null, status: problem, dock: clear };
}

/** @returns {View} */
function rulesView() {
  const sections = HOUSE.house_rules.map(({ heading, sentences }) =>
    card(
      heading,
      sentences.map((text) => paragraph(text)),
    ),
  );
  const about = card(
    "This page",
    paragraph("It sends nothing anywhere. What you tap in is kept by this browser alone."),
    paragraph("On a keyboard, 1 to 6 add or pick a die, and Enter goes on. Tab out of a menu first."),
    paragraph("Backspace, A and H press Undo, All and Hint, where there are those buttons."),
  );
  return { subject: "rules", body: [sections, about], status: null, dock: null };
}
