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
    case "to_go": case "rival_to_go": case "lead": case "turns_left": return BigInt(position.totals[name]);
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
  return allowed(position, minus(view.held, position.kept));
}

// Where scoring dice go together and the rules have not taken them all, they are put back.
function allowed({ kept, roll }, keep) {
  if (!DATA.rules.together || keep.length === 0 || keep.length === roll.length) return keep;
  const qualifiersAmong = (dice) => minus(dice, minus(dice, missing(kept)));
  const qualifiers = qualifiersAmong(keep);
  return qualifiers.length === 0 && MUST_KEEP ? qualifiersAmong(roll) : qualifiers;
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
