// `optimal` in a race or a match of two, from the chances that the engine has solved.

/* global DATA, LOW_WINS, MOST, bestFor, byBoard, check, numberOf, solvedPlayer */
/* exported duelPayoff, optimalPlayer */

/**
 * The chance of winning by how a turn leaves the game: in a race by the player's total, and in a match
 * by how far that is above the other's. Beyond either end it is the same as at that end.
 * @typedef {object} Row
 * @property {number} first The total, or the difference, that the first chance is for.
 * @property {number[]} chances
 */

/**
 * For each seat, a row for each total of the other's in a race, and for each `turns_left` in a match.
 * The seats of a plain race are alike, so it has only one.
 * @typedef {Row[][]} Duel
 */

/** @returns {Player} */
function optimalPlayer() {
  return byBoard(solvedPlayer(), (board) => bestFor(duelPayoff(DATA.duel, board)));
}

/**
 * What each rank is worth.
 * @param {Duel | undefined} duel
 * @param {Scoreboard} board
 */
function duelPayoff(duel, { game, own, others, after, turnsLeft }) {
  check(duel !== undefined, "this is best play for a round: to give it totals, export it with --race or --match");
  check(others.length === 1, `best play is solved for 2 players, not ${others.length + 1}: export planner for more`);
  const [other] = others;
  const seat = game === "race" ? 0 : 1 - after;
  const rows = duel[seat];
  if (game !== "match") return payoffInRow(rows[other], own);

  const roundsPlayed = rows.length - 1 - turnsLeft;
  check(roundsPlayed >= 0, `turns_left must be below ${rows.length}, the rounds that best play was exported for`);
  const mostATurn = MOST + Number(LOW_WINS);
  check(
    own - other <= mostATurn * roundsPlayed && other - own <= mostATurn * (roundsPlayed + seat),
    `no match of ${rows.length} rounds comes to such a lead so early: check totals, after and turns_left`,
  );
  return payoffInRow(rows[turnsLeft], own - other);
}

/**
 * @param {Row} row
 * @param {number} start Where in the row the turn begins.
 */
function payoffInRow({ first, chances }, start) {
  const payoff = [];
  for (let rank = 0; rank <= MOST + 1; rank++) {
    const place = start + numberOf(rank) - first;
    payoff.push(chances[Math.min(Math.max(place, 0), chances.length - 1)]);
  }
  return payoff;
}
