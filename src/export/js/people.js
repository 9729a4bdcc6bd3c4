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
      const weight = Math.min(choices[choices.length - 1].weight, tempting);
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
