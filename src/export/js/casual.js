// `casual`: habits, tempered by care for what each keep costs. `src/player/habits.rs` has the same
// figures, and explains them.

/* global MOST, SIGN, asAPersonSees, bestInReach, blunderTest, facesAbove, hasWon, isSolo, minus, missing, ranked */
/* exported casualPlayer */

const QUALIFIER = 6;
const BEFORE_QUALIFYING = [4, 1, -3];
const ONCE_QUALIFIED = [4, 3, 1];
const SPLITS_A_PAIR = -3;
const CORNERED = -4;
const LEAST_WEIGHT = 0.01;

/**
 * @param {{care: number | null}} strategy With null it plays best.
 * @returns {Player}
 */
function casualPlayer({ care }) {
  return (asked) => {
    const position = asAPersonSees(asked);
    const options = ranked(position);
    const [best] = options;
    if (care === null || bestInReach(position) === 0) return [{ keep: best.keep, weight: 1 }];
    if (hasWon(position)) return [{ keep: position.roll, weight: 1 }];

    const isBlunder = blunderTest(position);
    const weighed = options.filter((option) => option === best || !isBlunder(option.keep));
    const appeals = weighed.map((option) => appealOf(position, option.keep) - care * givenAway(position, best, option));
    const most = Math.max(...appeals);
    const found = weighed.map(({ keep }, place) => ({ keep, weight: Math.exp(appeals[place] - most) }));
    return found.filter(({ weight }) => weight >= LEAST_WEIGHT);
  };
}

/**
 * @param {Position} position
 * @param {Dice} keep
 */
function appealOf({ kept, roll }, keep) {
  const scoring = minus(keep, missing(kept));
  const stillMissing = missing([...kept, ...keep]);
  const rolledAgain = minus(roll, keep);
  const scoringAgain = minus(rolledAgain, stillMissing);
  const likings = stillMissing.length === 0 ? ONCE_QUALIFIED : BEFORE_QUALIFYING;

  let appeal = QUALIFIER * (keep.length - scoring.length);
  const liked = scoring.filter((face) => facesAbove(face) < likings.length);
  for (const face of liked) appeal += likings[facesAbove(face)];
  if (liked.some((face) => scoringAgain.includes(face))) appeal += SPLITS_A_PAIR;
  if (rolledAgain.length === stillMissing.length) appeal += CORNERED * stillMissing.length;
  return appeal;
}

/**
 * The part of the chance of winning, or else of the most points, that a keep gives away.
 * @param {Position} position
 * @param {ValuedKeep} best
 * @param {ValuedKeep} other
 */
function givenAway(position, best, other) {
  if (!isSolo(position) && other.loses) return (best.merit - other.merit) / best.merit;
  return Math.max(SIGN * (best.mean - other.mean), 0) / Math.max(MOST, 1);
}
