// The practice screen: choose a table, watch the bots, and play your own turns.

import { ENGINES, HOUSE } from "../house.js";
import { dueText, isFinished, latestScoreText, outcomeText, stateOfGame } from "../play/game.js";
import { askedOf, diceAt, isRolled, keptIn, keptOf, placesOf, setPicked } from "../play/turn.js";
import { PERSON, counted, diceText, doing } from "../play/words.js";
import { board } from "../view/board.js";
import {
  aside,
  button,
  card,
  choiceMenus,
  choiceText,
  dangerButton,
  mainButton,
  menu,
  row,
  unseen,
} from "../view/controls.js";
import { keepButton, pickAllButton, refusal, rollToChooseFrom, tray } from "../view/dock.js";
import { element } from "../view/dom.js";
import { downloads } from "../view/downloads.js";
import { adviceSoon, thinking, working } from "../view/later.js";
import { adviceText, keepList, measureOf } from "../view/keeps.js";
import { gradeText, lastTurnReport, summary } from "./reports.js";
import {
  MOST_BOTS,
  botName,
  gradeOwnTurns,
  isBotDue,
  keepAndRollOn,
  leaveTable,
  moveBots,
  ownTurns,
  rollOn,
  startPractice,
} from "./sitting.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/**
 * By the kind of their strategy.
 * @type {Record<string, string | undefined>}
 */
const ABOUT_BOTS = {
  casual: "Plays like a person",
  human: "Plays like a person",
  fit: "Plays like people in a log",
  skilled_fit: "Modelled on people in a log",
  crowd: "A mix of players",
  rules: "Follows a list of rules",
  table: "Follows a table of keeps",
  planner: "Works out every keep",
  best_mean: "Plays only for points",
  solved: "Follows the advice",
};

const PACES = [
  { value: "1400", text: "Slow" },
  { value: "700", text: "Steady" },
  { value: "250", text: "Quick" },
  { value: "0", text: "At once" },
];

/**
 * @param {Sitting} sitting
 * @returns {View}
 */
export function practiceView(sitting) {
  const game = sitting.games.at(-1);
  if (sitting.isSeating || game === undefined) return botsView(sitting);
  const { due } = stateOfGame(game);
  if (due === null || sitting.isReading) return pauseView(sitting, game);
  return isBotDue(game) ? watchingView(sitting, game, due) : playingView(sitting, game, due);
}

/**
 * @param {Sitting} sitting
 * @returns {View}
 */
function botsView(sitting) {
  const { counts, choice, games } = sitting;
  const seated = counts.reduce((total, count) => total + count, 0);
  const bots = HOUSE.bots.map((_, bot) => botItem(counts, bot, seated < MOST_BOTS));
  const help = aside("After each of your turns, you see what your keeps cost.");
  const clear = dangerButton("Clear practice", {
    question: "Forget every practice game, and what it has shown?",
    answer: "Forget them",
    act: () => (sitting.games = []),
  });
  const start = mainButton(`Start a ${choice.kind}`, seated > 0 ? () => startPractice(sitting) : null);
  return {
    subject: "bots",
    body: [
      card("Who will you play?", element("ul", { class: "people" }, bots), help),
      games.length > 0 && [summary(games, choice), downloads("practice", games), clear],
    ],
    status:
      seated === 0
        ? `Choose 1 to ${MOST_BOTS} bots.`
        : `You and ${counted(seated, "bot")}. ${choiceText(choice)}`,
    dock: [row(choiceMenus(choice), paceMenu(sitting)), row(start)],
  };
}

/**
 * @param {number[]} counts
 * @param {number} bot
 * @param {boolean} hasRoom
 */
function botItem(counts, bot, hasRoom) {
  const name = botName(bot);
  const about = aside(ABOUT_BOTS[HOUSE.bots[bot].strategy.kind] ?? "");
  return element(
    "li",
    {},
    element("div", {}, element("bdi", {}, name), about),
    button("−", counts[bot] > 0 ? () => counts[bot]-- : null, { "aria-label": `One fewer of ${name}` }),
    element("span", { class: "count" }, String(counts[bot])),
    button("+", hasRoom ? () => counts[bot]++ : null, { "aria-label": `One more of ${name}` }),
  );
}

/** @param {Sitting} sitting */
function paceMenu(sitting) {
  return menu("Bots' pace", PACES, String(sitting.pace), (pace) => (sitting.pace = Number(pace)));
}

/**
 * @param {Sitting} sitting
 * @param {Game} game
 */
function practiceBody(sitting, game) {
  const { games } = sitting;
  const latest = [board(game, games), lastTurnReport(game)];
  if (sitting.isReading) latest.reverse();
  const leave = dangerButton(`Leave this ${game.kind}`, {
    question: `Leave this ${game.kind}? Its turns will be forgotten.`,
    answer: "Leave it",
    act: () => leaveTable(sitting),
  });
  return [latest, summary(games, game), downloads("practice", games), !isFinished(game) && leave];
}

/**
 * After the person's turn, and after the game.
 * @param {Sitting} sitting
 * @param {Game} game
 * @returns {View}
 */
function pauseView(sitting, game) {
  const { outcome } = stateOfGame(game);
  const grade = ownTurns(game).at(-1)?.turn.grade;
  const hand = tray(keptIn(game.turns.at(-1)?.steps ?? []), []);
  const subject = `pause ${game.turns.length}`;
  const body = practiceBody(sitting, game);
  if (sitting.isReading && grade === undefined) {
    const job = { delay: 0, run: () => gradeOwnTurns(game) };
    return {
      subject,
      body,
      status: [latestScoreText(game), working()],
      dock: [hand, row(mainButton("Go on", null))],
      job,
    };
  }

  const status = [latestScoreText(game), sitting.isReading && grade !== undefined && `${gradeText(grade)} `];
  if (outcome === null) {
    return {
      subject,
      body,
      status,
      dock: [hand, row(mainButton("Go on", () => (sitting.isReading = false)))],
    };
  }
  const buttons = row(
    button("Change table", () => leaveTable(sitting)),
    mainButton(`Next ${game.kind}`, () => startPractice(sitting)),
  );
  return {
    subject,
    body,
    status: [status, element("strong", {}, outcomeText(game, outcome))],
    dock: [hand, buttons],
  };
}

/**
 * @param {Sitting} sitting
 * @param {Game} game
 * @param {Due} due
 * @returns {View}
 */
function watchingView(sitting, game, due) {
  const { draft, pace } = sitting;
  const name = [game.seats[due.seat]];
  let status = latestScoreText(game) + dueText(game, due);
  if (isRolled(draft)) status = `${doing(name, "roll")} ${diceText(draft.roll)}.`;
  if (draft.picked !== null) status = `${doing(name, "keep")} ${diceText(diceAt(draft.roll, draft.picked))}.`;
  const delay = sitting.isSkipping ? 0 : pace;
  return {
    subject: "playing",
    followed: ".due",
    body: practiceBody(sitting, game),
    status: [delay === 0 ? "The bots are playing." : status, thinking()],
    dock: [
      rollToChooseFrom(draft, { picked: draft.picked ?? [], isLocked: true }),
      row(
        paceMenu(sitting),
        mainButton("Skip", () => (sitting.isSkipping = true)),
      ),
    ],
    job: { delay, run: () => moveBots(sitting, game) },
  };
}

/**
 * @param {Sitting} sitting
 * @param {Game} game
 * @param {Due} due
 * @returns {View}
 */
function playingView(sitting, game, due) {
  const { draft } = sitting;
  const view = { subject: "playing", followed: ".due", body: practiceBody(sitting, game) };
  const aim = dueText(game, due);
  if (!isRolled(draft)) {
    const dock = [
      rollToChooseFrom(draft, { picked: [] }),
      row(mainButton("Roll", () => rollOn(sitting, game, due))),
    ];
    return { ...view, status: [latestScoreText(game), element("strong", {}, aim)], dock };
  }

  const picked = draft.picked ?? [];
  const hint = sitting.hasHint ? hintOn(draft, game, due) : null;
  const toggleHint = () => {
    sitting.hasHint = !sitting.hasHint;
    draft.refusal = null;
  };
  const hintButton = button("Hint", toggleHint, {
    "aria-pressed": String(sitting.hasHint),
    "aria-keyshortcuts": "h",
  });
  const take = (/** @type {number[]} */ keep) => keepAndRollOn(sitting, game, due, keep);
  const heard = unseen(`${PERSON} hold ${diceText(keptOf(draft))}, and rolled ${diceText(draft.roll)}. `);
  const status = hint?.status ?? [heard, `${aim} Tap the dice to keep.`];
  return {
    subject: hint ? "hint" : view.subject,
    body: hint ? hint.body : view.body,
    status: draft.refusal === null ? status : refusal(draft.refusal),
    dock: [
      rollToChooseFrom(draft, { picked, starred: hint?.starred }),
      row(hintButton, pickAllButton(draft), keepButton(draft, picked, take)),
    ],
  };
}

/**
 * @param {Draft} draft
 * @param {Game} game
 * @param {Due} due
 * @returns {{status: Child, body: Child, starred: number[]}}
 */
function hintOn(draft, game, { facing }) {
  const advice = adviceSoon(ENGINES[game.kind], askedOf(facing, draft));
  if (advice instanceof RangeError) throw advice;
  if (advice === null) return { status: working(), body: null, starred: [] };
  const measure = measureOf(game.kind, facing);
  const pick = (/** @type {number[]} */ keep) => setPicked(draft, placesOf(draft.roll, keep));
  return {
    status: adviceText(measure, advice, draft.roll),
    body: keepList(measure, advice, diceAt(draft.roll, draft.picked ?? []), pick),
    starred: placesOf(draft.roll, advice[0].keep),
  };
}
