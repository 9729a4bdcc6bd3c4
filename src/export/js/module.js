// What the module offers.

function playerOf(strategy) {
  const kinds = {
    rules: rulesPlayer,
    table: tablePlayer,
    best_mean: bestMeanPlayer,
    solved: optimalPlayer,
    planner: plannerPlayer,
    human: humanPlayer,
    casual: casualPlayer,
    fit: fitPlayer,
    skilled_fit: skilledFitPlayer,
    crowd: contestCrowdPlayer,
  };
  const player = kinds[strategy.kind](strategy);
  return (position) => (keepsOf(position).length > 1 ? player(position) : [{ keep: position.roll, weight: 1 }]);
}

const PLAYER = playerOf(DATA.strategy);

function check(holds, problem) {
  if (!holds) throw new RangeError(problem);
}

function rankOfTarget(target) {
  if (target === null) return null;
  if (target === "bust" || (target === numberOf(0) && (LOW_WINS || FEWEST > 0))) return 0;
  check(Number.isInteger(target) && target >= 0 && target <= MOST, `target must be a score up to ${MOST}, "bust" or null`);
  return rankOfPoints(target);
}

function positionOf({ kept = [], roll, target = null, after = 0, roll_number, cap, totals = null, turns_left = null }) {
  check([kept, roll].every((dice) => Array.isArray(dice) && dice.every((face) => FACES.includes(face))), "dice must be arrays of faces from 1 to 6");
  check(roll.length > 0 && kept.length + roll.length === DICE, `kept and roll must make ${DICE} dice, at least one of them rolled`);
  check(Number.isInteger(after) && after >= 0, "after must be a number of seats");
  const board = scoreboardOf(totals, turns_left, after);
  const isCapped = LEADER_CAPS && target !== null;
  check(!isCapped || (FACES.includes(cap) && cap <= DICE), "cap must be the rolls that the first seat used");
  check(!DATA.counts_rolls || Number.isInteger(roll_number) || (MUST_KEEP && kept.length < 2), "roll_number is needed under these rules");
  const rolls = DATA.counts_rolls && roll_number ? roll_number - 1 : +(kept.length > 0);
  const position = { kept: plus(kept, []), roll: plus(roll, []), target: rankOfTarget(target), after, rolls, cap: isCapped ? cap : 0, board, ...facedOn(board) };
  check(rolls >= 0 && canHold(position), "no turn can come to this roll with these dice kept");
  return position;
}

/**
 * The keeps that the strategy may make, as `[{keep, weight}]` with weights that add up to 1.
 *
 * `kept` and `roll` are arrays of faces in any order. `target` is the score to beat, "bust" or null,
 * and `after` is how many seats are still to roll. Where rolls are counted, `roll_number` is this
 * roll's, from 1. Where the first seat caps the others, `cap` is the rolls that it used.
 */
export function choices(asked) {
  const position = positionOf(asked);
  const found = tidy(PLAYER(position));
  const isLegal = ({ keep }) => keepsOf(position).some((legal) => same(legal, keep));
  check(found.length > 0 && found.every(isLegal), "the strategy has no legal keep in this position");
  return found;
}

/** The dice to keep, drawn from `choices` with a number from 0 up to 1. */
export function keep(position, random = Math.random) {
  const found = choices(position);
  let left = random();
  return (found.find(({ weight }) => (left -= weight) < 0) ?? found[found.length - 1]).keep;
}
