// Players whose play depends on the whole scoreboard. There are too many scoreboards to remember, so
// each keeps only what it worked out for the latest.

/* global DATA, crowdPlayer, playerOf, solve */
/* exported bestFor, byBoard, contestCrowdPlayer */

/**
 * @template Answer
 * @param {(position: Position) => Answer} inRound Answers where there is no scoreboard.
 * @param {(board: Scoreboard) => (position: Position) => Answer} answererOn
 * @returns {(position: Position) => Answer}
 */
function byBoard(inRound, answererOn) {
  let latestBoard = "";
  let latestAnswerer = inRound;
  return (position) => {
    if (position.board === null) return inRound(position);
    const board = JSON.stringify(position.board);
    if (board !== latestBoard) {
      latestAnswerer = answererOn(position.board);
      latestBoard = board;
    }
    return latestAnswerer(position);
  };
}

/**
 * Best play for a turn.
 * @param {number[]} payoff What each rank is worth.
 * @returns {Player}
 */
function bestFor(payoff) {
  const bestFirst = solve(payoff, 0);
  return (position) => [{ keep: bestFirst(position)[0].keep, weight: 1 }];
}

/**
 * A crowd remembers how often each member comes to hold some dice. If any reads the totals, that holds
 * for one scoreboard alone. A crowd of one has no need to.
 * @param {{members: {strategy: object}[]}} strategy
 * @returns {Player}
 */
function contestCrowdPlayer(strategy) {
  if (strategy.members.length === 1) return playerOf(strategy.members[0].strategy);
  const crowd = crowdPlayer(strategy);
  return DATA.reads_totals ? byBoard(crowd, () => crowdPlayer(strategy)) : crowd;
}
