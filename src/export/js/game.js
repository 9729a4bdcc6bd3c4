// The game. Dice are arrays of faces in ascending order.

const { dice: DICE, qualifiers: QUALIFIERS, values: VALUES } = DATA.rules;
const LOW_WINS = DATA.rules.wins === "low";
const SIGN = LOW_WINS ? -1 : 1;
const FACES = [1, 2, 3, 4, 5, 6];
const MOST = (DICE - QUALIFIERS.length) * Math.max(...VALUES);
const FEWEST = (DICE - QUALIFIERS.length) * Math.min(...VALUES);

const sum = (numbers) => numbers.reduce((total, more) => total + more, 0);
const value = (face) => VALUES[face - 1];
const count = (dice, face) => dice.filter((own) => own === face).length;
const plus = (dice, more) => [...dice, ...more].sort();
// One number for a set of dice. Those of two sets add up to that of both together.
function code(dice) {
  let total = 0;
  for (let die = 0; die < dice.length; die++) total += 1 << (3 * dice[die]);
  return total;
}
const same = (dice, other) => code(dice) === code(other);

function minus(dice, part) {
  const rest = [...dice];
  for (const face of part) {
    if (rest.includes(face)) rest.splice(rest.indexOf(face), 1);
  }
  return rest;
}

const missing = remembered((held) => minus(QUALIFIERS, held).sort(), code);
const points = remembered((held) => sum(minus(held, QUALIFIERS).map(value)), code);

// A rank is 0 for a bust, and greater is better whichever way wins.
const rankOfPoints = (score) => (LOW_WINS ? MOST + 1 - score : score + 1);
const rankOf = (held) => (missing(held).length ? 0 : rankOfPoints(points(held)));
const numberOf = (rank) => (LOW_WINS ? MOST + 1 - rank : Math.max(rank - 1, 0));
const targetName = (rank) => (rank === null ? "none" : rank === 0 ? "bust" : numberOf(rank));

// Calls `work` once for each key.
function remembered(work, key = String) {
  const known = new Map();
  return (input) => {
    const name = key(input);
    if (!known.has(name)) known.set(name, work(input));
    return known.get(name);
  };
}

// Every different roll of so many dice, with its chance.
const rollsOf = remembered((size) => {
  if (size === 0) return [{ roll: [], orders: 1, chance: 1 }];
  return rollsOf(size - 1).flatMap((fewer) =>
    FACES.filter((face) => fewer.roll.every((own) => own <= face)).map((face) => {
      const roll = [...fewer.roll, face];
      const orders = (fewer.orders * size) / count(roll, face);
      return { roll, orders, chance: orders / 6 ** size };
    }),
  );
});

// Every different part of some dice, the empty one first.
const partsOf = remembered((dice) => {
  const parts = [[]];
  for (const face of FACES) {
    const more = parts.length * count(dice, face);
    for (let earlier = 0; earlier < more; earlier++) parts.push([...parts[earlier], face]);
  }
  return parts;
}, code);

const MUST_KEEP = DATA.rules.must_keep ?? true;
const LEADER_CAPS = DATA.rules.rolls === "leader";
const MOST_ROLLS = typeof DATA.rules.rolls === "number" ? DATA.rules.rolls : DICE;

// The most rolls that can follow this one. A position's `rolls` are those before it, and its `cap` is 0 for none.
function rollsLeft({ kept, rolls, cap }) {
  const byDice = MUST_KEEP ? DICE - kept.length - 1 : Infinity;
  return Math.max(Math.min(byDice, (cap || MOST_ROLLS) - rolls - 1), 0);
}

const isInOrder = (held) => !DATA.rules.in_order || !missing(held).length || same(held, QUALIFIERS.slice(0, held.length));
// Where scoring dice go together, a turn rolls on with qualifiers alone.
const mayRollOnWith = (held) => isInOrder(held) && !(DATA.rules.together && minus(held, QUALIFIERS).length);

// Every legal keep. Keeping everything always is one, and comes last.
function keepsOf(position) {
  if (rollsLeft(position) === 0) return [position.roll];
  const parts = partsOf(position.roll).slice(+MUST_KEEP);
  const isLegal = (keep) => keep.length === position.roll.length || mayRollOnWith(plus(position.kept, keep));
  return DATA.rules.in_order || DATA.rules.together ? parts.filter(isLegal) : parts;
}

// Whether a turn can come to these dice after so many rolls, with more to throw.
function canHold({ kept, rolls, cap }) {
  const isInTime = rolls ? rolls < (cap || MOST_ROLLS) && (!MUST_KEEP || rolls <= kept.length) : !kept.length;
  return isInTime && mayRollOnWith(kept);
}

// Joins equal keeps, and makes their weights add up to 1, likeliest first.
function tidy(choices) {
  const total = sum(choices.map((choice) => choice.weight));
  const joined = new Map();
  for (const { keep, weight } of choices) {
    const earlier = joined.get(code(keep))?.weight ?? 0;
    joined.set(code(keep), { keep: [...keep], weight: earlier + weight / total });
  }
  return [...joined.values()].filter((one) => one.weight > 0).sort((a, b) => b.weight - a.weight);
}
