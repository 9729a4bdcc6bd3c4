// What the coach page takes from a module with advice. No exported module has this part.

/* global DATA, DICE, MIDNIGHT, advise, advisor, keepsOf, minus, missing, numberOf, playerOf, positionOf, rankOf */
/* global rankOfTarget, rollsLeft, rollsOf, same, scoreboardOf, facedOn, tidy */
/* exported ENGINE */

/**
 * @param {number} rank
 * @returns {Score}
 */
function scoreOfRank(rank) {
  return rank === 0 ? "bust" : numberOf(rank);
}

/** Those that a turn can end on, best first. */
function everyScore() {
  const ranks = new Set(rollsOf(DICE).map(({ roll }) => rankOf(roll)));
  return [...ranks].sort((a, b) => b - a).map(scoreOfRank);
}

/**
 * The chance of winning before a turn's first roll.
 * @param {Facing} facing
 */
function parOf(facing) {
  const [{ roll: anyRoll }] = rollsOf(DICE);
  const position = positionOf({ ...facing, roll: anyRoll, roll_number: 1 });
  let par = 0;
  for (const { roll, chance } of rollsOf(DICE)) {
    par += chance * advisor({ ...position, roll })[0].merit;
  }
  return par;
}

/** @type {Map<Strategy, Player>} */
const playersOfBots = new Map();

/**
 * `optimal` makes the keep that is advised, so that it needs no data of its own.
 * @param {Strategy} strategy
 * @param {Asked} asked
 * @returns {Choice[]}
 */
function choicesOfBot(strategy, asked) {
  if (strategy.kind === "solved") return [{ keep: advise(asked)[0].keep, weight: 1 }];
  const player = playersOfBots.get(strategy) ?? playerOf(strategy);
  playersOfBots.set(strategy, player);
  return tidy(player(positionOf(asked)));
}

/**
 * @param {number[]} totals
 * @param {number | null} turnsLeft
 * @param {number} after
 */
function aimOn(totals, turnsLeft, after) {
  const faced = facedOn(scoreboardOf(totals, turnsLeft, after));
  const target = faced.target ?? null;
  return { target: target === null ? null : scoreOfRank(target), after: faced.after ?? 0 };
}

/** @type {Engine} */
const ENGINE = {
  game: DATA.game ?? "round",
  scores: everyScore(),
  midnight: scoreOfRank(MIDNIGHT),
  scoreOf: (held) => scoreOfRank(rankOf(held)),
  rankOf: rankOfTarget,
  pointsOf: (score) => numberOf(rankOfTarget(score)),
  missing,
  minus,
  same,
  keepsOf: (asked) => keepsOf(positionOf(asked)),
  rollsLeft: (asked) => rollsLeft(positionOf(asked)),
  aimOn,
  advise,
  parOf,
  choicesOfBot,
};
