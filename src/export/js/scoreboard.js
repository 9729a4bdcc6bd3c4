// Races and matches: how one stands, and what a turn faces there.
//
// A position is in one if it has `totals`: the player's own, and then the others' in order of play.
// The first `after` of those have yet to roll in this round. In a match, `turns_left` is the player's
// turns after this one. The target follows from these.

/* global DATA, FEWEST, LEADER_CAPS, LOW_WINS, MOST, SIGN, check, numberOf, rankOfTarget */
/* exported GOAL, TIES, facedOn, hasPlayoffs, scoreboardOf */

/**
 * @typedef {object} Scoreboard
 * @property {"race" | "equal_turns" | "match"} game
 * @property {number} own The total of the player about to roll.
 * @property {number[]} others In order of play.
 * @property {number} after How many of those have yet to roll in this round.
 * @property {number} turnsLeft In a race, 0.
 */

/**
 * What a strategy is told. The totals are under the names that keep files use.
 * @typedef {object} Faced
 * @property {number | null} [target] A rank.
 * @property {number} [after]
 * @property {{to_go: number, rival_to_go: number, lead: number, turns_left: number}} totals
 */

const GOAL = DATA.rules.race_to;
const TIES = DATA.rules.ties ?? "split";
const MOST_SEATS = 1000;
const MOST_ROUNDS = 100;
const MOST_TOTAL = 10000;

/** What each name is in a game that has no such thing. */
const NO_TOTALS = { to_go: MOST_TOTAL, rival_to_go: MOST_TOTAL, lead: 0, turns_left: 0 };

/**
 * @param {unknown} number
 * @param {number} most
 * @returns {number is number}
 */
function isWholeUpTo(number, most) {
  return typeof number === "number" && Number.isInteger(number) && number >= 0 && number <= most;
}

/** Whether the game that was chosen can come to a round, whose positions have no totals. */
function hasPlayoffs() {
  return TIES === "playoff" && (DATA.game === "match" || DATA.rules.equal_turns === true);
}

/**
 * Reads the fields of a position, and refuses a game that cannot stand so.
 * @param {unknown} totals
 * @param {unknown} turnsLeft
 * @param {number} after
 * @returns {Scoreboard | null} Null in a round or a playoff.
 */
function scoreboardOf(totals, turnsLeft, after) {
  if (totals === null) {
    check(!turnsLeft, "turns_left needs totals");
    const needsTotals = DATA.game !== undefined && DATA.reads_totals && !hasPlayoffs();
    check(!needsTotals, `this plays a ${DATA.game} by the totals: give the position its totals`);
    return null;
  }
  check(
    Array.isArray(totals) && totals.length >= 2 && totals.length <= MOST_SEATS,
    "totals must be an array for 2 to 1,000 players: the player's own, and then the others' in order of play",
  );
  check(after < totals.length, `${totals.length} players cannot have ${after} seats to come`);
  check(!LEADER_CAPS, "a race or match cannot be played where the first seat caps the others' rolls");
  check(
    DATA.rules.stakes !== "loser-pays",
    "this was exported for rounds in which the loser pays: to give it totals, export it with --race or --match",
  );

  const [own, ...others] = totals;
  const isMatch = DATA.game ? DATA.game === "match" : turnsLeft !== null;
  if (isMatch) {
    check(isWholeUpTo(turnsLeft, MOST_ROUNDS - 1), "turns_left must be the turns after this one, from 0 to 99");
    check([own, ...others].every((total) => isWholeUpTo(total, MOST_TOTAL)), "totals must be whole numbers up to 10,000");
    check(TIES !== "carry", "a match has no pot to carry");
    return { game: "match", own, others, after, turnsLeft };
  }
  check(!turnsLeft, "a race has no turns_left: for a match, export it with --match");
  /** @type {Scoreboard} */
  const board = { game: DATA.rules.equal_turns ? "equal_turns" : "race", own, others, after, turnsLeft: 0 };
  checkRace(board);
  return board;
}

/** @param {Scoreboard} board */
function checkRace({ game, own, others, after }) {
  check(!LOW_WINS, "a race cannot be run where the lowest score wins");
  check(MOST > 0, "this race would never end: no turn can score a point");
  const isRacing = (/** @type {unknown} */ total) => isWholeUpTo(total, GOAL - 1);
  if (game === "race") {
    check([own, ...others].every(isRacing), `totals must be whole numbers below the goal of ${GOAL}`);
    return;
  }
  check(TIES !== "carry", "a race has no pot to carry");
  check(
    [own, ...others.slice(0, after)].every(isRacing),
    `the totals of the player and the seats to come must be whole numbers below the goal of ${GOAL}`,
  );
  check(
    others.every((total) => isWholeUpTo(total, GOAL - 1 + MOST)),
    `totals must be whole numbers up to ${GOAL - 1 + MOST}`,
  );
}

/**
 * How far a total is ahead of the best of some others, whichever way wins.
 * @param {number} own
 * @param {number[]} others
 */
function leadOver(own, others) {
  return SIGN * own - Math.max(...others.map((total) => SIGN * total));
}

/**
 * The rank that draws level with the best of these totals, held between a bust and the best score.
 * @param {number} own
 * @param {number[]} finished
 */
function tyingRank(own, finished) {
  const worst = SIGN * numberOf(0);
  const best = LOW_WINS ? -FEWEST : MOST;
  const needed = -leadOver(own, finished);
  return rankOfTarget(Math.abs(Math.min(Math.max(needed, worst), best)));
}

/**
 * With no scoreboard, the position's own target and seats to come stand.
 * @param {Scoreboard | null} board
 * @returns {Faced}
 */
function facedOn(board) {
  if (board === null) return { totals: NO_TOTALS };
  const { game, own, others, after, turnsLeft } = board;
  const lead = leadOver(own, others);

  if (game === "match") {
    const totals = { ...NO_TOTALS, lead, turns_left: turnsLeft };
    if (turnsLeft > 0) return { target: null, after: 0, totals };
    const finished = others.slice(after);
    return { target: finished.length > 0 ? tyingRank(own, finished) : null, after, totals };
  }

  const toGo = GOAL - own;
  const rivalToGo = Math.max(GOAL - Math.max(...others), 0);
  const totals = { ...NO_TOTALS, to_go: toGo, rival_to_go: rivalToGo, lead };
  if (rivalToGo === 0) return { target: tyingRank(own, others), after, totals };
  return { target: toGo <= MOST ? rankOfTarget(toGo - 1) : null, after: 0, totals };
}
