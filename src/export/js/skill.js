// A fit that is stronger or weaker than it was fitted, as in `src/player/kinds/fit/skill.rs`.

/* global asAPersonSees, casualPlayer, fitPlayer, ranked, same, tidy */
/* exported skilledFitPlayer */

const AS_FITTED = 50;

/**
 * @param {{skill: number, fit: object}} strategy
 * @returns {Player}
 */
function skilledFitPlayer({ skill, fit }) {
  const asFitted = fitPlayer(fit);
  const beginner = casualPlayer({ care: 0 });
  const best = casualPlayer({ care: null });
  const share = Math.abs(skill - AS_FITTED) / AS_FITTED;
  return (position) => {
    const fitted = tidy(asFitted(position));
    const changed = skill > AS_FITTED ? best(position) : worstOfThree(position, fitted, tidy(beginner(position)));
    return [...scaled(fitted, 1 - share), ...scaled(changed, share)];
  };
}

/**
 * @param {Choice[]} found
 * @param {number} share
 */
function scaled(found, share) {
  return found.map(({ keep, weight }) => ({ keep, weight: share * weight }));
}

/**
 * How often each keep is the worst, of two that the fit draws and one that a beginner does.
 * @param {Position} position
 * @param {Choice[]} fitted
 * @param {Choice[]} beginners
 */
function worstOfThree(position, fitted, beginners) {
  const found = [];
  // The chances of drawing one of the keeps so far, which go from the best down.
  let byFit = 0;
  let byBeginner = 0;
  let byAll = 0;
  for (const { keep } of ranked(asAPersonSees(position))) {
    byFit += chanceOf(fitted, keep);
    byBeginner += chanceOf(beginners, keep);
    const before = byAll;
    byAll = byFit * byFit * byBeginner;
    found.push({ keep, weight: byAll - before });
  }
  return found;
}

/**
 * @param {Choice[]} found
 * @param {Dice} wanted
 */
function chanceOf(found, wanted) {
  return found.find(({ keep }) => same(keep, wanted))?.weight ?? 0;
}
