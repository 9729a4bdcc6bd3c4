// Best play for a turn, from what each final rank is worth.

// Values closer than this, relative to the largest payoff, differ only by rounding.
const ROUNDING = 1e-13;

// Where the rules do not count rolls, all after the first are alike.
const LAST_COUNTED = LEADER_CAPS || !MUST_KEEP || MOST_ROLLS < DICE ? MOST_ROLLS : 1;
const holdingCode = (kept, rolls) => code(kept) + (Math.min(rolls, LAST_COUNTED) << 24);

// The codes of `partsOf`, without the time that it takes to list their dice.
function partCodes(dice) {
  const parts = [0];
  for (const face of FACES) {
    const more = parts.length * count(dice, face);
    const one = code([face]);
    for (let earlier = 0; earlier < more; earlier++) parts.push(parts[earlier] + one);
  }
  return parts;
}

const partsByRoll = remembered((size) => rollsOf(size).map(({ roll, chance }) => ({ chance, parts: partCodes(roll) })));

// A keep is legal if it leads to a holding that a turn can have, and `byCode` has just those.
function throwsFrom({ kept, rolls, left }, byCode) {
  const held = holdingCode(kept, rolls + 1);
  return partsByRoll(left).map(({ chance, parts }) => {
    const options = [];
    for (let part = +MUST_KEEP; part < parts.length; part++) {
      const hand = byCode.get(held + parts[part]);
      if (hand !== undefined) options.push(hand);
    }
    return { chance, options };
  });
}

// The hands under a cap: holdings with the same future are one. Each comes after all that can follow
// it, and has its rolls with the hands that their keeps lead to.
const handsUnder = remembered((cap) => {
  const setsCap = LEADER_CAPS && !cap;
  const holdings = [];
  for (let rolls = 0; rolls <= LAST_COUNTED; rolls++) {
    for (let left = 0; left <= DICE; left++) {
      for (const { roll: kept } of rollsOf(DICE - left)) {
        const holding = { kept, rolls, cap, left, urgency: 0 };
        if (left) holding.urgency = setsCap ? -rolls : rollsLeft(holding);
        if (left ? canHold(holding) : rolls > 0) holdings.push(holding);
      }
    }
  }
  holdings.sort((a, b) => a.left - b.left || a.urgency - b.urgency);

  const [hands, numbers, byCode] = [[], new Map(), new Map()];
  const handAfter = ({ kept, rolls }, keep) => byCode.get(holdingCode(kept, rolls + 1) + code(keep));
  for (const holding of holdings) {
    const { kept, rolls, left, urgency } = holding;
    const future = missing(kept).length > left ? "" : [code(missing(kept)), points(kept)];
    const name = `${left},${urgency},${setsCap ? rolls : 0},${future}`;
    byCode.set(holdingCode(kept, rolls), numbers.get(name) ?? hands.length);
    if (numbers.has(name)) continue;
    const throws = left ? throwsFrom(holding, byCode) : null;
    numbers.set(name, hands.push({ kept, rolls, throws }) - 1);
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
function solve(payoff, cap) {
  const { hands, handAfter } = handsUnder(cap);
  const tolerance = ROUNDING * Math.max(...payoff.map(Math.abs));
  const [worths, order] = [[], []];
  for (const { kept, rolls, throws } of hands) {
    const rank = rankOf(kept);
    // A turn that sets the cap has a payoff for each number of rolls in turn.
    const merit = payoff[rank + (payoff.length > MOST + 2 ? (rolls - 1) * (MOST + 2) : 0)];
    const worth = throws ? { merit: 0, mean: 0, bust: 0 } : { merit, mean: numberOf(rank), bust: +!rank };
    for (const { chance, options } of throws ?? []) {
      let best = worths[options[0]];
      for (let option = 1; option < options.length; option++) {
        if (worths[options[option]].place > best.place) best = worths[options[option]];
      }
      worth.merit += chance * best.merit;
      worth.mean += chance * best.mean;
      worth.bust += chance * best.bust;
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
    const options = keepsOf(position).map((keep) => [keep, worths[handAfter(position, keep)]]);
    options.reverse().sort((a, b) => b[1].place - a[1].place);
    const best = options[0][1].merit;
    return options.map(([keep, { merit, mean, bust }]) => ({ keep, merit, mean, bust, loses: best - merit > tolerance }));
  };
}

const isSolo = ({ target, after }) => target === null && after === 0;
const meansUnder = remembered((cap) => solve(Array.from({ length: MOST + 2 }, (_, rank) => SIGN * numberOf(rank)), cap));
const forMean = (position) => meansUnder(position.cap)(position);
const payoffName = ({ target, after, cap }) => `${targetName(target)},${after}${cap ? `,${cap}` : ""}`;
const solved = remembered((position) => solve(DATA.payoffs[payoffName(position)], position.cap), payoffName);
const ranked = (position) => solved(position)(position);

// The first turn to be solved takes ten times as long as any other, so that is done on import and not at the table.
if (DATA.most_after !== null || DATA.advice) meansUnder(0);

function bestMeanPlayer() {
  meansUnder(0);
  return (position) => [{ keep: forMean(position)[0].keep, weight: 1 }];
}

const solvedPlayer = () => (position) => {
  if (position.after > DATA.most_after) throw new RangeError(`best play is solved for up to ${DATA.most_after} seats to come`);
  return [{ keep: ranked(position)[0].keep, weight: 1 }];
};
