// Hints: every keep with what it is worth, as `midnight-sim advise` gives them. Only a module that was
// exported with `--advice` has this part.

/* global DATA, SIGN, byBoard, check, duelPayoff, hasPlayoffs, isSolo, payoffName, plannedPayoff, positionOf, remembered, solve */
/* exported advise, advisor */

const ADVICE_PAYOFFS = DATA.advice.payoffs ?? DATA.payoffs;
const ADVICE_DUEL = DATA.advice.duel ?? DATA.duel;

const advisorInRound = remembered((/** @type {Position} */ position) => {
  const payoff = ADVICE_PAYOFFS[payoffName(position)];
  check(payoff !== undefined, `advice is solved for up to ${DATA.advice.most_after} seats to come`);
  return solve(payoff, position.cap);
}, payoffName);

/**
 * Best play's values for two players, and `planner`'s for more. A coach page with no room for best
 * play has `planner`'s for two as well.
 * @param {Scoreboard} board
 */
function advisorOn(board) {
  if (board.others.length > 1 || DATA.advice.plans_for_two) return solve(plannedPayoff(board), 0);
  check(DATA.advice.has_duel, "advice for two players with totals needs an export with --race or --match, and one opponent");
  return solve(duelPayoff(ADVICE_DUEL, board), 0);
}

const advisor = byBoard((position) => advisorInRound(position)(position), advisorOn);

/**
 * Every keep as `[{keep, value, loss}]`, best first. `value` is the chance of winning, or where the loser
 * pays of not paying. With nobody to beat it is the mean score. `loss` is how much worse that is than the
 * best keep's.
 * @param {object} asked A position, as for `choices`.
 */
function advise(asked) {
  const position = positionOf(asked);
  const isInRound = position.board === null;
  check(!isInRound || DATA.game === undefined || hasPlayoffs(), `advice in a ${DATA.game} goes by the totals: give the position its totals`);
  const sign = isInRound && isSolo(position) ? SIGN : 1;
  const options = advisor(position);
  return options.map(({ keep, merit, loses }) => ({ keep: [...keep], value: sign * merit, loss: loses ? options[0].merit - merit : 0 }));
}
