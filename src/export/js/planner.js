// `planner`: each score's chance of winning a race or a match, if everybody plays for the best mean
// score from the next turn on. The seats then finish independently, so a finish wins with a product
// over the rivals.
//
// The sums are in the engine's order, so that they round alike and lead to the very same keeps.

/* global MOST, NEGLIGIBLE, TIES, bestFor, byBoard, humanPlayer, numberOf, prospectOf */
/* exported plannedPayoff, plannerPlayer */

/**
 * @typedef {object} Rival
 * @property {Prospect} prospect
 * @property {boolean} isLater Whether it rolls after the player in each round.
 */

/** @returns {Player} */
function plannerPlayer() {
  return byBoard(humanPlayer({ haze: 0 }), (board) => bestFor(plannedPayoff(board)));
}

/**
 * What each rank is worth.
 * @param {Scoreboard} board
 */
function plannedPayoff(board) {
  const afterScoring = [];
  for (let rank = 0; rank <= MOST + 1; rank++) {
    afterScoring.push(prospectOf(board, board.own + numberOf(rank), false).spread);
  }
  const best = Math.min(...afterScoring.map((own) => own.first));
  const end = Math.max(...afterScoring.map((own) => own.end));

  const rivals = rivalsOn(board);
  // Of two who would finish a plain race in one round, the earlier gets there first.
  const ties = board.game === "race" ? "earlier" : TIES;
  const shareOfFinish = [];
  for (let finish = best; finish < end; finish++) {
    shareOfFinish.push(shareWith(finish, rivals, ties));
  }

  const payoff = [];
  for (const own of afterScoring) {
    let worth = 0;
    for (let finish = own.first; finish < own.end; finish++) {
      worth += own.chance(finish) * shareOfFinish[finish - best];
    }
    payoff.push(Math.min(worth, 1));
  }
  return payoff;
}

/**
 * In order of play, from the next to roll.
 * @param {Scoreboard} board
 * @returns {Rival[]}
 */
function rivalsOn(board) {
  return board.others.map((total, place) => {
    // A plain race has no rounds to finish, so this turn may as well begin one.
    const isLater = place < board.after || board.game === "race";
    return { prospect: prospectOf(board, total, isLater), isLater };
  });
}

/**
 * The player's share of the win with this finish.
 * @param {number} finish
 * @param {Rival[]} rivals
 * @param {string} ties
 */
function shareWith(finish, rivals, ties) {
  if (ties !== "earlier" && ties !== "later") return splitShare(finish, rivals);
  let share = 1;
  for (const { prospect, isLater } of rivals) {
    let isBeaten = prospect.worseThan(finish);
    if (isLater === (ties === "earlier")) isBeaten += prospect.levelWith(finish);
    share *= isBeaten;
  }
  return share;
}

/**
 * The share where those who are level have equal ones, as they are taken to in a playoff too.
 * @param {number} finish
 * @param {Rival[]} rivals
 */
function splitShare(finish, rivals) {
  // The chance that no rival so far does better, and that none, one, two or more are level.
  const byLevelRivals = [1];
  let isUnbeaten = 1;
  for (const { prospect } of rivals) {
    const worse = prospect.worseThan(finish);
    const level = prospect.levelWith(finish);
    isUnbeaten *= worse + level;

    let oneMore = 0;
    for (const [levelRivals, before] of byLevelRivals.entries()) {
      byLevelRivals[levelRivals] = before * worse + oneMore;
      oneMore = before * level;
    }
    if (oneMore > NEGLIGIBLE * isUnbeaten) byLevelRivals.push(oneMore);
  }

  let share = 0;
  for (const [levelRivals, chance] of byLevelRivals.entries()) {
    share += chance / (levelRivals + 1);
  }
  return share;
}
