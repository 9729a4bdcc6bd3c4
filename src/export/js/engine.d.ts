// What `engine.js` gives the coach page. Both are checked against this.

type Score = number | "bust";

/** What a turn faces, under the names of a module's position. */
interface Facing {
  target: Score | null;
  after: number;
  cap?: number;
  totals?: number[];
  turns_left?: number;
}

/** A position, as a module is asked about one. */
interface Asked extends Facing {
  kept: number[];
  roll: number[];
  roll_number: number;
}

interface Advice {
  keep: number[];
  value: number;
  loss: number;
}

/** As in a module's data. */
interface Strategy {
  kind: string;
}

interface Engine {
  game: "round" | "race" | "match";
  /** Those that a turn can end on, best first. */
  scores: Score[];
  midnight: Score;
  scoreOf(held: number[]): Score;
  /** Greater is better, whichever way wins. */
  rankOf(score: Score): number;
  /** What it adds to a total. */
  pointsOf(score: Score): number;
  /** The qualifiers that these dice lack. */
  missing(held: number[]): number[];
  minus(dice: number[], part: number[]): number[];
  same(dice: number[], other: number[]): boolean;
  /** Every legal keep. */
  keepsOf(asked: Asked): number[][];
  /** The most that can follow this one. */
  rollsLeft(asked: Asked): number;
  /** The target and the seats to come that some totals make, as a log has them. */
  aimOn(totals: number[], turnsLeft: number | null, after: number): { target: Score | null; after: number };
  advise(asked: Asked): Advice[];
  parOf(facing: Facing): number;
  choicesOfBot(strategy: Strategy, asked: Asked): { keep: number[]; weight: number }[];
}
