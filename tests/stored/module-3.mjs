// A Midnight strategy from midnight-sim. Its two functions are at the end.

const DATA = {"format":1,"name":"house+human","rules":{"dice":3,"qualifiers":[4],"values":[0,0,1,1,1,2],"wins":"high","bust_pays":0,"midnight_pays":1,"race_to":100},"counts_rolls":false,"strategy":{"kind":"crowd","members":[{"weight":0.5,"strategy":{"kind":"rules","rules":[{"otherwise":false,"action":"all","face":null,"if":["and","bank_wins",["or",["==","after",0],[">=","bank",["+",20,"after"]]]]},{"otherwise":false,"action":"every","face":6,"if":["and",[">","spare",0],[">=",["+","need",3],["+",["*",4,"spare"],6]]]},{"otherwise":false,"action":"qualifiers","face":null,"if":["<=",["+","need",3],["+",["*",4,"spare"],5]]},{"otherwise":true,"action":"one qualifier","face":null,"if":null},{"otherwise":false,"action":"every","face":6,"if":"qualified"},{"otherwise":false,"action":"every","face":5,"if":["and","qualified",["<=","left",2],["<=","need",["+",["*",5,"left"],1]]]},{"otherwise":true,"action":"highest","face":null,"if":null}]}},{"weight":0.5,"strategy":{"kind":"human","haze":0.751}}]},"most_after":11,"payoffs":{"bust,0":[0.5,1.0,1.0,1.0,1.0,1.0],"0,0":[0,0.5,1.0,1.0,1.0,1.0],"1,0":[0,0,0.5,1.0,1.0,1.0],"2,0":[0,0,0,0.5,1.0,1.0],"3,0":[0,0,0,0,0.5,1.0],"4,0":[0,0,0,0,0,0.5],"none,0":[0,0,1.0,2.0,3.0,4.0],"bust,1":[0.11163265889346136,0.33695558984910834,0.37219221536351166,0.53605109739369,0.7840685013717422,0.9517318244170095],"0,1":[0,0.1688207304526749,0.37219221536351166,0.53605109739369,0.7840685013717422,0.9517318244170095],"1,1":[0,0,0.19076860425240053,0.53605109739369,0.7840685013717422,0.9517318244170095],"2,1":[0,0,0,0.2878193587105624,0.7840685013717422,0.9517318244170095],"3,1":[0,0,0,0,0.4165380658436214,0.9517318244170095],"4,1":[0,0,0,0,0,0.4839106081390032],"none,1":[0.16744898834019203,0.33695558984910834,0.37219221536351166,0.53605109739369,0.7840685013717422,0.9517318244170095],"bust,2":[0.02803916369615377,0.11495889913358795,0.1427983541851012,0.29205231799528897,0.6219686583307521,0.9065700711994997],"0,2":[0,0.05794792114973624,0.1427983541851012,0.29205231799528897,0.6219686583307521,0.9065700711994997],"1,2":[0,0,0.075372618468363,0.29205231799528897,0.6219686583307521,0.9065700711994997],"2,2":[0,0,0,0.16662266812422355,0.6219686583307521,0.9065700711994997],"3,2":[0,0,0,0,0.3483060572759077,0.9065700711994997],"4,2":[0,0,0,0,0,0.46859782186937654],"none,2":[0.03738555159487169,0.11495889913358795,0.1427983541851012,0.29205231799528897,0.6219686583307521,0.9065700711994997],"bust,3":[0.0075122073517215815,0.039224845355661814,0.05499244080183701,0.16294391192588673,0.4986403305614453,0.8642898283372124],"0,3":[0,0.01989216152673396,0.05499244080183701,0.16294391192588673,0.4986403305614453,0.8642898283372124],"1,3":[0,0,0.02970229594096131,0.16294391192588673,0.4986403305614453,0.8642898283372124],"2,3":[0,0,0,0.09697661473220834,0.4986403305614453,0.8642898283372124],"3,3":[0,0,0,0,0.29229093906751263,0.8642898283372124],"4,3":[0,0,0,0,0,0.4540166587890684],"none,3":[0.009390259189651976,0.039224845355661814,0.05499244080183701,0.16294391192588673,0.4986403305614453,0.8642898283372124],"bust,4":[0.0020965192020792195,0.013419423095335373,0.022279483367273104,0.09165016355627442,0.4036035514835066,0.8246835535677327],"0,4":[0,0.006851913164980722,0.022279483367273104,0.09165016355627442,0.4036035514835066,0.8246835535677327],"1,4":[0,0,0.01243630032718813,0.09165016355627442,0.4036035514835066,0.8246835535677327],"2,4":[0,0,0,0.05672489311281671,0.4036035514835066,0.8246835535677327],"3,4":[0,0,0,0,0.24611796188739227,0.8246835535677327],"4,4":[0,0,0,0,0,0.44012503145400106],"none,4":[0.002515823042495064,0.013419423095335373,0.022279483367273104,0.09165016355627442,0.4036035514835066,0.8246835535677327],"bust,5":[0.0006018171761553462,0.004591652867930436,0.009068015379639227,0.051951377352496345,0.33127096884606644,0.787559677033091],"0,5":[0,0.002360382756951258,0.009068015379639227,0.051951377352496345,0.33127096884606644,0.787559677033091],"1,5":[0,0,0.005227508597011012,0.051951377352496345,0.33127096884606644,0.787559677033091],"2,5":[0,0,0,0.033335837943821084,0.33127096884606644,0.787559677033091],"3,5":[0,0,0,0,0.20790786390936336,0.787559677033091],"4,5":[0,0,0,0,0,0.4268835477575852],"none,5":[0.0007021200388479038,0.004591652867930436,0.009068015379639227,0.051951377352496345,0.33127096884606644,0.787559677033091],"bust,6":[0.0001763539352976868,0.001571327808042453,0.0037079815910340073,0.02966602958790579,0.2731767133482896,0.7527413195601641],"0,6":[0,0.0008131927217014414,0.0037079815910340073,0.02966602958790579,0.2731767133482896,0.7527413195601641],"1,6":[0,0,0.002205423649041114,0.02966602958790579,0.2731767133482896,0.7527413195601641],"2,6":[0,0,0,0.019676218497418123,0.2731767133482896,0.7527413195601641],"3,6":[0,0,0,0,0.17616930968764485,0.7527413195601641],"4,6":[0,0,0,0,0,0.4142553257632094],"none,6":[0.00020154735462592772,0.001571327808042453,0.0037079815910340073,0.02966602958790579,0.2731767133482896,0.7527413195601641],"bust,7":[0.00005249828987628327,0.0005378077196474854,0.0015232585680387057,0.017058284145425977,0.22629106505866353,0.7200651167982154],"0,7":[0,0.0002801849181960806,0.0015232585680387057,0.017058284145425977,0.22629106505866353,0.7200651167982154],"1,7":[0,0,0.0009336386630026171,0.017058284145425977,0.22629106505866353,0.7200651167982154],"2,7":[0,0,0,0.011660889225311624,0.22629106505866353,0.7200651167982154],"3,7":[0,0,0,0,0.14972862810203716,0.7200651167982154],"4,7":[0,0,0,0,0,0.4022058219045201],"none,7":[0.00005906057611081867,0.0005378077196474854,0.0015232585680387057,0.017058284145425977,0.22629106505866353,0.7200651167982154],"bust,8":[0.000015823413952872798,0.00018409825971309494,0.0006286287437069003,0.010477931793031395,0.18827295392410037,0.6893801402849865],"0,8":[0,0.0000965463814509555,0.0006286287437069003,0.010477931793031395,0.18827295392410037,0.6893801402849865],"1,8":[0,0,0.0003965117658879785,0.010477931793031395,0.18827295392410037,0.6893801402849865],"2,8":[0,0,0,0.00740349762480213,0.18827295392410037,0.6893801402849865],"3,8":[0,0,0,0,0.1276130911291383,0.6893801402849865],"4,8":[0,0,0,0,0,0.3907026715521147],"none,8":[0.000017581571058747558,0.00018409825971309494,0.0006286287437069003,0.010477931793031395,0.18827295392410037,0.6893801402849865],"bust,9":[4.817481197266599e-6,0.000063028165837203,0.0002605893674898778,0.006492875478476923,0.15729919984706728,0.6605469072780238],"0,9":[0,0.000033271085847983264,0.0002605893674898778,0.006492875478476923,0.15729919984706728,0.6605469072780238],"1,9":[0,0,0.0001689002188518199,0.006492875478476923,0.15729919984706728,0.6605469072780238],"2,9":[0,0,0,0.004724168251072157,0.15729919984706728,0.6605469072780238],"3,9":[0,0,0,0,0.10915768947687733,0.6605469072780238],"4,9":[0,0,0,0,0,0.3797155410224596],"none,9":[5.299229316993258e-6,0.000063028165837203,0.0002605893674898778,0.006492875478476923,0.15729919984706728,0.6605469072780238],"bust,10":[1.4789176468553461e-6,0.00002158151346470674,0.00010849364424399273,0.00405566576337114,0.13196994890148994,0.6334364718867544],"0,10":[0,0.0000114666729513637,0.00010849364424399273,0.00405566576337114,0.13196994890148994,0.6334364718867544],"1,10":[0,0,0.00007214618595927723,0.00405566576337114,0.13196994890148994,0.6334364718867544],"2,10":[0,0,0,0.0030283050433301036,0.13196994890148994,0.6334364718867544],"3,10":[0,0,0,0,0.09356653157370352,0.6334364718867544],"4,10":[0,0,0,0,0,0.3692159901759458],"none,10":[1.613364705660378e-6,0.00002158151346470674,0.00010849364424399273,0.00405566576337114,0.13196994890148994,0.6334364718867544],"bust,11":[4.571875639465572e-7,7.390796869121834e-6,0.000045359572590050166,0.0025515879467830466,0.1113453993379788,0.6079295906790751],"0,11":[0,3.952274521357945e-6,0.000045359572590050166,0.0025515879467830466,0.1113453993379788,0.6079295906790751],"1,11":[0,0,0.00003089751002493928,0.0025515879467830466,0.1113453993379788,0.6079295906790751],"2,11":[0,0,0,0.001949306715700759,0.1113453993379788,0.6079295906790751],"3,11":[0,0,0,0,0.0803612839135119,0.6079295906790751],"4,11":[0,0,0,0,0,0.3591773448164983],"none,11":[4.952865276087702e-7,7.390796869121834e-6,0.000045359572590050166,0.0025515879467830466,0.1113453993379788,0.6079295906790751]}};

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
const code = (dice) => dice.reduce((total, face) => total + (1 << (3 * face)), 0);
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

// Every legal keep. Keeping everything always is one, and comes last.
function keepsOf(position) {
  if (rollsLeft(position) === 0) return [position.roll];
  const parts = partsOf(position.roll).slice(+MUST_KEEP);
  const isLegal = (keep) => keep.length === position.roll.length || isInOrder(plus(position.kept, keep));
  return DATA.rules.in_order ? parts.filter(isLegal) : parts;
}

// Whether a turn can come to these dice after so many rolls, with more to throw.
function canHold({ kept, rolls, cap }) {
  const isInTime = rolls ? rolls < (cap || MOST_ROLLS) && (!MUST_KEEP || rolls <= kept.length) : !kept.length;
  return isInTime && isInOrder(kept);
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

// Keep files and decision tables.

// Numbers are BigInts, because a condition may reach 10^18.
function evaluate(node, view) {
  if (typeof node === "number") return BigInt(node);
  if (typeof node === "string") return named(node, view);
  if (node[0] === "and") return node.every((part, place) => place === 0 || evaluate(part, view));
  if (node[0] === "or") return node.some((part, place) => place > 0 && evaluate(part, view));
  const [operator, ...operands] = node;
  if (operator === "chance") return view.draws[operands[0]];
  if (operator === "showing") return BigInt(count(view.showing, operands[0]));
  if (operator === "kept") return BigInt(count(view.held, operands[0]));
  const values = operands.map((operand) => evaluate(operand, view));
  const [left, right] = values;
  switch (operator) {
    case "not": return !left;
    case "+": return values.reduce((a, b) => a + b);
    case "*": return values.reduce((a, b) => a * b);
    case "-": return -left;
    case "<": return left < right;
    case "<=": return left <= right;
    case "==": return left === right;
    case "!=": return left !== right;
    case ">=": return left >= right;
    default: return left > right;
  }
}

function named(name, { position, held, showing, die }) {
  const target = position.target === null ? 0 : numberOf(position.target);
  const bank = () => rankOf(plus(held, showing));
  switch (name) {
    case "qualified": return missing(held).length === 0;
    case "has_target": return position.target !== null;
    case "bank_wins": return position.target !== null && bank() > position.target;
    case "rolled": return BigInt(position.roll.length);
    case "taken": return BigInt(held.length - position.kept.length);
    case "left": return BigInt(showing.length);
    case "missing": return BigInt(missing(held).length);
    case "spare": return BigInt(showing.length - missing(held).length);
    case "score": return BigInt(points(held));
    case "bank": return BigInt(numberOf(bank()));
    case "die": return BigInt(die);
    case "roll_number": return BigInt(position.rolls + 1);
    case "rolls_left": return BigInt(rollsLeft(position));
    case "target": return BigInt(target);
    case "need": return BigInt(target + SIGN - points(held));
    default: return BigInt(position.after);
  }
}

// Where qualifiers come first and in order, only the next of them may be kept.
const mayKeep = (held, face) => isInOrder(plus(held, [face]));

function offers({ action, face }, { held, showing }) {
  const byValue = () => [...showing].sort((a, b) => value(b) - value(a) || b - a);
  switch (action) {
    case "every": case "one": return showing.filter((own) => own === face);
    case "any": return byValue();
    case "highest": return byValue().filter((own) => mayKeep(held, own)).slice(0, 1);
    case "lowest": return byValue().filter((own) => mayKeep(held, own)).slice(-1);
    default: {
      const lacking = minus(QUALIFIERS, held);
      return lacking.filter((own, place) => count(lacking.slice(0, place), own) < count(showing, own));
    }
  }
}

// The dice that the rules keep, when each `chance` falls as `draws` says.
function runRules(rules, position, draws) {
  const view = { position, held: position.kept, showing: position.roll, die: 0, draws };
  for (const rule of rules) {
    if (rule.otherwise && view.held.length > position.kept.length) continue;
    const holds = () => rule.if === null || evaluate(rule.if, view);
    if (rule.action === "stop" || rule.action === "all") {
      if (!holds()) continue;
      if (rule.action === "all") return position.roll;
      break;
    }
    for (view.die of offers(rule, view)) {
      if (!mayKeep(view.held, view.die) || !holds()) continue;
      [view.held, view.showing] = [plus(view.held, [view.die]), minus(view.showing, [view.die])];
      if (rule.action.startsWith("one")) break;
    }
  }
  return minus(view.held, position.kept);
}

function rulesPlayer({ rules }) {
  const chances = (node) => (!Array.isArray(node) ? [] : node[0] === "chance" ? [node] : node.flatMap(chances));
  let ways = [{ draws: {}, weight: 1 }];
  for (const [, index, percent] of rules.flatMap((rule) => chances(rule.if))) {
    ways = ways.flatMap(({ draws, weight }) => [
      { draws: { ...draws, [index]: false }, weight: (weight * (100 - percent)) / 100 },
      { draws: { ...draws, [index]: true }, weight: (weight * percent) / 100 },
    ]);
  }
  return (position) => ways.map(({ draws, weight }) => ({ keep: runRules(rules, position, draws), weight }));
}

// The most specific row that fits.
function tablePlayer({ rows, zero_is_bust }) {
  return ({ kept, roll, target, after, rolls, cap }) => {
    const name = target === 0 && zero_is_bust ? 0 : targetName(target);
    const counts = [`${rolls + 1},${cap}`, `,${cap}`, `${rolls + 1},`, ","];
    const scopes = counts.flatMap((count) => [`${name},${after}`, `${name},`, `,${after}`, ","].map((scope) => `${scope},${count}`));
    const found = scopes.map((scope) => rows[`${kept.join("")},${roll.join("")},${scope}`]).find(Boolean);
    return (found ?? []).map(([keep, weight]) => ({ keep: [...keep].map(Number), weight }));
  };
}

// Best play for a turn, from what each final rank is worth.

// Values closer than this, relative to the largest payoff, differ only by rounding.
const ROUNDING = 1e-13;

// The hands under a cap: holdings with the same future are one. Each comes after all that can follow
// it, and has its rolls with the hands that their keeps lead to.
const handsUnder = remembered((cap) => {
  const setsCap = LEADER_CAPS && !cap;
  const holdings = [];
  for (let rolls = 0; rolls <= MOST_ROLLS; rolls++) {
    for (let left = 0; left <= DICE; left++) {
      for (const { roll: kept } of rollsOf(DICE - left)) {
        const holding = { kept, rolls, cap, left };
        const urgency = !left ? 0 : setsCap ? -rolls : rollsLeft(holding);
        if (left ? canHold(holding) : rolls > 0) holdings.push({ ...holding, urgency });
      }
    }
  }
  holdings.sort((a, b) => a.left - b.left || a.urgency - b.urgency);

  const [hands, numbers, byCode] = [[], new Map(), new Map()];
  const handAfter = ({ kept, rolls }, keep) => byCode.get(code(kept) + code(keep) + ((rolls + 1) << 24));
  for (const holding of holdings) {
    const { kept, rolls, left, urgency } = holding;
    const future = missing(kept).length > left ? "" : [code(missing(kept)), points(kept)];
    const name = `${left},${urgency},${setsCap ? rolls : 0},${future}`;
    byCode.set(code(kept) + (rolls << 24), numbers.get(name) ?? hands.length);
    if (numbers.has(name)) continue;
    const options = (roll) => keepsOf({ ...holding, roll }).map((keep) => handAfter(holding, keep));
    const throws = left ? rollsOf(left).map(({ roll, chance }) => ({ chance, options: options(roll) })) : null;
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

const bestMeanPlayer = () => (position) => [{ keep: forMean(position)[0].keep, weight: 1 }];

const solvedPlayer = () => (position) => {
  if (position.after > DATA.most_after) throw new RangeError(`best play is solved for up to ${DATA.most_after} seats to come`);
  return [{ keep: ranked(position)[0].keep, weight: 1 }];
};

// Players who are not robots: `human`, fits and crowds.

const asAPersonSees = (position) => ({ ...position, after: Math.min(position.after, DATA.most_after) });

// Whether a keep takes a die for its points and rolls a better one again.
function isAbsurd({ kept, roll }, keep) {
  const rest = minus(roll, keep);
  return minus(keep, missing(kept)).some((own) => rest.some((other) => SIGN * value(other) > SIGN * value(own)));
}

// A keep's weight falls with how far its log odds are below the best keep's.
function humanPlayer({ haze }) {
  const logOdds = (chance) => {
    const within = Math.min(Math.max(chance, 1e-300), 1 - 1e-9);
    return Math.log(within / (1 - within));
  };
  const seen = 1 - (0.3 * haze) / (1 + haze);
  const forWin = ({ merit }) => logOdds(seen * merit);
  const forScore = ({ mean }) => logOdds(LOW_WINS ? 1 - mean / (MOST + 1) : mean / (MOST + 1));
  return (position) => {
    const [best, ...others] = ranked(asAPersonSees(position));
    const choices = [{ keep: best.keep, weight: 1 }];
    for (const other of haze > 0 ? others.slice(0, 9) : []) {
      const appeal = !isSolo(position) && other.loses ? forWin : forScore;
      const sense = isAbsurd(position, other.keep) ? 0.2 * haze : 1;
      const tempting = sense * Math.exp(-Math.max(appeal(best) - appeal(other), 0) / haze);
      const weight = Math.min(choices.at(-1).weight, tempting);
      if (weight < 0.002 || (!isSolo(position) && other.merit <= 0 && best.merit > 0)) break;
      choices.push({ keep: other.keep, weight });
    }
    return choices;
  };
}

// Each keep of a position with its traits, and the moods that the position is in.
function sight(position, models) {
  const { kept, roll, target, after } = position;
  const [byValue, byMean] = [ranked(position), forMean(position)];
  const [most, lacking, bank] = [Math.max(MOST, 1), missing(kept), rankOf(plus(kept, roll))];
  const worth = ({ merit }) => (isSolo(position) ? merit / most + LOW_WINS : merit);
  const faces = [...FACES].sort((a, b) => SIGN * (value(b) - value(a)));
  const liked = models.map((model) => model(position)[0].keep);
  const traits = (option) => {
    const { keep } = option;
    const [forPoints, scoring] = [byMean.find((one) => same(one.keep, keep)), minus(keep, lacking)];
    const [sixes, fives, fours] = faces.map((face) => count(scoring, face));
    const [qualifiers, all] = [keep.length - scoring.length, keep.length === roll.length];
    return {
      value: 20 * worth(option),
      log_value: Math.log(Math.max(worth(option), 0) + 0.01),
      best: option === byValue[0],
      banks_win: all && target !== null && bank > target,
      like_target_aware: same(keep, liked[0]),
      mean: (20 * forPoints.merit) / most,
      best_mean: forPoints === byMean[0],
      qualifying: 5 * (1 - Math.min(forPoints.bust, 1)),
      doomed: minus(lacking, keep).length > roll.length - keep.length,
      qualifiers,
      any_qualifier: qualifiers > 0,
      sixes,
      any_six: sixes > 0,
      fives,
      fours,
      low_dice: scoring.length - sixes - fives - fours,
      one_die: keep.length === 1,
      all,
      bank: all * 5 * (bank / (most + 1)),
      absurd: isAbsurd(position, keep),
      like_chase: same(keep, liked[1]),
      like_greedy: same(keep, liked[2]),
    };
  };
  const isLost = !isSolo(position) && worth(byValue[0]) <= 0;
  const moods = [true, bank > 0, roll.length <= 3, target !== null && target / (most + 1) > 0.86, isLost, after > 0];
  return { moods, keeps: byValue.map((option) => ({ keep: option.keep, traits: traits(option) })) };
}

function fitPlayer({ slips, weights, models }) {
  const players = models.map(playerOf);
  return (position) => {
    const { moods, keeps } = sight(asAPersonSees(position), players);
    const weight = (name) => sum(weights[name].filter((_, mood) => moods[mood]));
    const appeals = keeps.map(({ traits }) => sum(Object.entries(traits).map(([name, size]) => Math.fround(size) * weight(name))));
    const leanings = appeals.map((appeal) => Math.exp(appeal - Math.max(...appeals)));
    const chance = (index) => ((1 - slips) * leanings[index]) / sum(leanings) + slips / keeps.length;
    return keeps.map(({ keep }, index) => ({ keep, weight: chance(index) })).filter((one) => one.weight >= 1e-4);
  };
}

// The chance that a player comes to hold a position's kept dice.
function reachOf(player) {
  const name = ({ kept, rolls, target, after, cap }) => [code(kept), rolls, target, after, cap].join();
  const onward = remembered((before) => {
    const chances = new Map();
    for (const { roll, chance } of rollsOf(DICE - before.kept.length)) {
      const found = player({ ...before, roll });
      const part = chance / sum(found.map(({ weight }) => weight));
      for (const { keep, weight } of found) chances.set(code(keep), (chances.get(code(keep)) ?? 0) + part * weight);
    }
    return chances;
  }, name);
  const reach = remembered((position) => {
    const through = (kept) => {
      const before = { ...position, kept, rolls: DATA.counts_rolls ? position.rolls - 1 : +(kept.length > 0) };
      return canHold(before) && reach(before) ? reach(before) * (onward(before).get(code(position.kept) - code(kept)) ?? 0) : 0;
    };
    return position.rolls ? sum(partsOf(position.kept).slice(0, MUST_KEEP ? -1 : undefined).map(through)) : 1;
  }, name);
  return reach;
}

// Each member counts as often as it would hold the kept dice, so a turn needs no memory of who was drawn.
function crowdPlayer({ members }) {
  const players = members.map(({ strategy }) => playerOf(strategy));
  const reaches = players.map(reachOf);
  return (position) => {
    const chances = reaches.map((reach) => reach(position));
    return members.flatMap((member, index) => {
      const part = member.weight * (sum(chances) > 0 ? chances[index] : 1);
      return part > 0 ? tidy(players[index](position)).map(({ keep, weight }) => ({ keep, weight: part * weight })) : [];
    });
  };
}

// What the module offers.

function playerOf(strategy) {
  const kinds = {
    rules: rulesPlayer,
    table: tablePlayer,
    best_mean: bestMeanPlayer,
    solved: solvedPlayer,
    human: humanPlayer,
    fit: fitPlayer,
    crowd: crowdPlayer,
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

/**
 * The keeps that the strategy may make, as `[{keep, weight}]` with weights that add up to 1.
 *
 * `kept` and `roll` are arrays of faces in any order. `target` is the score to beat, "bust" or null,
 * and `after` is how many seats are still to roll. Where rolls are counted, `roll_number` is this
 * roll's, from 1. Where the first seat caps the others, `cap` is the rolls that it used.
 */
export function choices({ kept = [], roll, target = null, after = 0, roll_number, cap }) {
  check([kept, roll].every((dice) => Array.isArray(dice) && dice.every((face) => FACES.includes(face))), "dice must be arrays of faces from 1 to 6");
  check(roll.length > 0 && kept.length + roll.length === DICE, `kept and roll must make ${DICE} dice, at least one of them rolled`);
  check(Number.isInteger(after) && after >= 0, "after must be a number of seats");
  const isCapped = LEADER_CAPS && target !== null;
  check(!isCapped || (FACES.includes(cap) && cap <= DICE), "cap must be the rolls that the first seat used");
  check(!DATA.counts_rolls || Number.isInteger(roll_number) || (MUST_KEEP && kept.length < 2), "roll_number is needed under these rules");
  const rolls = DATA.counts_rolls && roll_number ? roll_number - 1 : +(kept.length > 0);
  const position = { kept: plus(kept, []), roll: plus(roll, []), target: rankOfTarget(target), after, rolls, cap: isCapped ? cap : 0 };
  check(rolls >= 0 && canHold(position), "no turn can come to this roll with these dice kept");
  const found = tidy(PLAYER(position));
  const isLegal = ({ keep }) => keepsOf(position).some((legal) => same(legal, keep));
  check(found.length > 0 && found.every(isLegal), "the strategy has no legal keep in this position");
  return found;
}

/** The dice to keep, drawn from `choices` with a number from 0 up to 1. */
export function keep(position, random = Math.random) {
  const found = choices(position);
  let left = random();
  return (found.find(({ weight }) => (left -= weight) < 0) ?? found.at(-1)).keep;
}
