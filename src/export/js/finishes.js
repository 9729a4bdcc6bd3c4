// How a seat will finish a race or a match, if it plays every turn from now on for the best mean score.
//
// A finish is a whole number, and the seat with the least wins. In a match it is the final total,
// negated unless low wins. In a plain race it is the round in which the seat reaches the goal, counting
// this one as 0. Under equal turns each round is cut into 24 steps, for the totals from 123 down to 100.

/* global DATA, GOAL, MOST, NEGLIGIBLE, SIGN, Spread, check, numberOf */
/* exported prospectOf */

/**
 * @typedef {object} Finish
 * @property {Spread} spread The chance of each finish.
 * @property {number[]} worse For each of those, the chance of any worse one.
 */

const MOST_CHANCES = 4000000;

/** How much a race's finish grows with each round. */
const STEPS_A_ROUND = DATA.rules.equal_turns ? MOST : 1;

/**
 * For each total in a race, of a seat that has had its turn in this round. It is made on first use.
 * @type {Finish[] | undefined}
 */
let finishByTotal;

/** What so many more turns add in a match. It grows as it is needed. */
const finishByTurns = [finishOf(new Spread(0, [1]))];

/** One seat's finish. */
class Prospect {
  /**
   * @param {Finish} finish
   * @param {number} shift What is added to each of its values.
   */
  constructor({ spread, worse }, shift) {
    this.spread = new Spread(spread.first + shift, spread.chances);
    this.worse = worse;
  }

  /** @param {number} finish */
  levelWith(finish) {
    return this.spread.chance(finish);
  }

  /** @param {number} finish */
  worseThan(finish) {
    if (finish < this.spread.first) return 1;
    return this.worse[finish - this.spread.first] ?? 0;
  }
}

/**
 * @param {Scoreboard} board
 * @param {number} total
 * @param {boolean} isToCome Whether the seat has a turn to come in this round.
 */
function prospectOf({ game, turnsLeft }, total, isToCome) {
  if (game === "match") return new Prospect(finishOfTurns(turnsLeft + Number(isToCome)), -SIGN * total);
  finishByTotal = finishByTotal ?? finishesOfRace();
  return new Prospect(finishByTotal[total], isToCome ? -STEPS_A_ROUND : 0);
}

/** The number that each possible rank adds to a total, with its chance, worst first. */
function possibleScores() {
  const scores = DATA.mean_odds.map((chance, rank) => ({ points: numberOf(rank), chance }));
  return scores.filter(({ chance }) => chance > 0);
}

/** From the goal backwards, since each total's finish is a turn later than that of the next. */
function finishesOfRace() {
  /** @type {Finish[]} */
  const byTotal = new Array(GOAL + MOST);
  for (let pastTheGoal = 0; pastTheGoal < MOST; pastTheGoal++) {
    const step = Math.max(STEPS_A_ROUND - 1 - pastTheGoal, 0);
    byTotal[GOAL + pastTheGoal] = finishOf(new Spread(step, [1]));
  }

  const scores = possibleScores();
  let chancesHeld = 0;
  for (let total = GOAL - 1; total >= 0; total--) {
    const spread = new Spread();
    let scoresNothing = 0;
    for (const { points, chance } of scores) {
      if (points === 0) scoresNothing += chance;
      else spread.addShifted(byTotal[total + points].spread, STEPS_A_ROUND, chance);
    }
    addEmptyTurns(spread, scoresNothing);
    byTotal[total] = finishOf(spread);

    chancesHeld += byTotal[total].worse.length;
    check(chancesHeld <= MOST_CHANCES, "this race is past the limit of 4,000,000 chances for planner: race to a lower total");
  }
  return byTotal;
}

/**
 * A turn that scores nothing puts the same finish a round later, any number of times.
 * @param {Spread} spread
 * @param {number} scoresNothing
 */
function addEmptyTurns(spread, scoresNothing) {
  for (let finish = spread.first; finish < spread.end; finish++) {
    const aRoundLater = scoresNothing * spread.chance(finish);
    if (aRoundLater > NEGLIGIBLE) spread.add(finish + STEPS_A_ROUND, aRoundLater);
  }
}

/** @param {number} turns */
function finishOfTurns(turns) {
  while (finishByTurns.length <= turns) {
    const oneFewer = finishByTurns[finishByTurns.length - 1];
    const spread = new Spread();
    for (const { points, chance } of possibleScores()) {
      spread.addShifted(oneFewer.spread, -SIGN * points, chance);
    }
    finishByTurns.push(finishOf(spread));
  }
  return finishByTurns[turns];
}

/**
 * @param {Spread} spread
 * @returns {Finish}
 */
function finishOf(spread) {
  spread.trim();
  const worse = spread.chances.map(() => 0);
  for (let place = worse.length - 1; place > 0; place--) {
    worse[place - 1] = worse[place] + spread.chances[place];
  }
  return { spread, worse };
}
