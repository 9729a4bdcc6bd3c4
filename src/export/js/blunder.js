// Blunders: keeps that no person would make. This is `src/player/blunder.rs`, for a player who only
// has to avoid them.

/* global DICE, FACES, FEWEST, LOW_WINS, MOST, SIGN, keepsOf, minus, missing, plus, rankOf, rankOfPoints, value */
/* exported MIDNIGHT, bestInReach, blunderTest, facesAbove, hasWon */

/** A face with so many better ones is of the worse half. */
const WORSE_HALF = 3;
const MIDNIGHT = rankOfPoints(LOW_WINS ? FEWEST : MOST);
const FACES_ABOVE = FACES.map((face) => FACES.filter((other) => SIGN * value(other) > SIGN * value(face)).length);
const BEST_FACE = FACES[FACES_ABOVE.indexOf(0)];

/**
 * How many faces are worth more than this one.
 * @param {number} face
 */
function facesAbove(face) {
  return FACES_ABOVE[face - 1];
}

/**
 * The best rank that a turn with these dice can still end on.
 * @param {Dice} held
 */
function inReach(held) {
  const spare = DICE - held.length - missing(held).length;
  if (spare < 0) return 0;
  return rankOf([...held, ...missing(held), ...Array(spare).fill(BEST_FACE)]);
}

/**
 * The best rank that any keep leaves in reach.
 * @param {Position} position
 */
function bestInReach(position) {
  return Math.max(...keepsOf(position).map((keep) => inReach([...position.kept, ...keep])));
}

/**
 * Whether keeping everything is a midnight, or a win with nobody to come.
 * @param {Position} position
 */
function hasWon({ kept, roll, target, after }) {
  const bank = rankOf(plus(kept, roll));
  return bank === MIDNIGHT || (target !== null && bank > target && after === 0);
}

/**
 * Tells of any keep in a position that is not yet won whether it would be a blunder, unless best play made it.
 * @param {Position} position
 * @returns {(keep: Dice) => boolean}
 */
function blunderTest(position) {
  const { kept, roll, target } = position;
  const best = bestInReach(position);

  return (keep) => {
    const held = [...kept, ...keep];
    const own = inReach(held);
    if (own === 0 && best > 0) return true;
    if (target !== null && own < target && best >= target) return true;

    const rolledAgain = minus(roll, keep);
    const scoringAgain = minus(rolledAgain, missing(held));
    // Both are counts of better faces. With no such die, they make every comparison false.
    const worstKept = Math.max(...minus(keep, missing(kept)).map(facesAbove));
    const bestAgain = Math.min(...scoringAgain.map(facesAbove));
    if (bestAgain < worstKept) return true;
    if (scoringAgain.length < rolledAgain.length && worstKept > 0) return true;
    if (worstKept >= WORSE_HALF && keep.length > 1) return true;
    return missing(held).length === 0 && bestAgain === 0;
  };
}
