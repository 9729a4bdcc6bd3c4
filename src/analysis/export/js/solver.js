// Best play for a turn, from what each final rank is worth.

// Values closer than this, relative to the largest payoff, differ only by rounding.
const ROUNDING = 1e-13;

// Kept dice with the same future are one hand.
function handName(held) {
  const [left, lacking] = [DICE - held.length, missing(held)];
  return lacking.length > left ? `${left}` : `${left},${lacking.join("")},${points(held)}`;
}

// The finished hands first. Each has its rolls, and the hands that their keeps lead to.
const allHands = remembered(() => {
  const [hands, numbers, byCode] = [[], new Map(), new Map()];
  const handAfter = (kept, keep) => byCode.get(code(kept) + code(keep));
  for (let left = 0; left <= DICE; left++) {
    for (const { roll: kept } of rollsOf(DICE - left)) {
      byCode.set(code(kept), numbers.get(handName(kept)) ?? hands.length);
      if (numbers.has(handName(kept))) continue;
      const options = (roll) => keepsOf({ roll }).map((keep) => handAfter(kept, keep));
      const rolls = left ? rollsOf(left).map(({ roll, chance }) => ({ chance, options: options(roll) })) : null;
      numbers.set(handName(kept), hands.push({ kept, rolls }) - 1);
    }
  }
  return { hands, handAfter };
});

// Near the tolerance the order is not quite consistent, so the search must halve as the engine's does.
function placeIn(order, beats) {
  let [low, high] = [0, order.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (beats(order[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

// Values every hand, and puts them in order: by merit, then by mean score, then fewest dice to roll.
function solve(payoff) {
  const { hands, handAfter } = allHands();
  const tolerance = ROUNDING * Math.max(...payoff.map(Math.abs));
  const [worths, order] = [[], []];
  for (const { kept, rolls } of hands) {
    const rank = rankOf(kept);
    const worth = rolls ? { merit: 0, mean: 0, bust: 0 } : { merit: payoff[rank], mean: numberOf(rank), bust: +!rank };
    for (const { chance, options } of rolls ?? []) {
      const best = worths[options.reduce((a, b) => (worths[b].place > worths[a].place ? b : a))];
      for (const part of ["merit", "mean", "bust"]) worth[part] += chance * best[part];
    }
    const beats = (old) =>
      worth.merit - old.merit > tolerance ||
      (worth.merit - old.merit >= -tolerance && SIGN * (worth.mean - old.mean) > 64 * ROUNDING);
    order.splice(placeIn(order, beats), 0, worth);
    order.forEach((one, place) => (one.place = place));
    worths.push(worth);
  }

  // Every keep of a position, best first.
  return (position) => {
    const options = keepsOf(position).map((keep) => [keep, worths[handAfter(position.kept, keep)]]);
    options.reverse().sort((a, b) => b[1].place - a[1].place);
    const best = options[0][1].merit;
    return options.map(([keep, { merit, mean, bust }]) => ({ keep, merit, mean, bust, loses: best - merit > tolerance }));
  };
}

const isSolo = ({ target, after }) => target === null && after === 0;
const forMean = remembered(() => solve(Array.from({ length: MOST + 2 }, (_, rank) => SIGN * numberOf(rank))));
const solved = remembered((name) => solve(DATA.payoffs[name]));
const ranked = (position) => solved(`${targetName(position.target)},${position.after}`)(position);

const bestMeanPlayer = () => (position) => [{ keep: forMean()(position)[0].keep, weight: 1 }];

const solvedPlayer = () => (position) => {
  if (position.after > DATA.most_after) throw new RangeError(`best play is solved for up to ${DATA.most_after} seats to come`);
  return [{ keep: ranked(position)[0].keep, weight: 1 }];
};
