// What the files with types take from those without, and from the data. No module includes this.

/** Faces in ascending order. */
type Dice = number[];

interface Position {
  kept: Dice;
  roll: Dice;
  /** A rank. */
  target: number | null;
  after: number;
  /** 0 is none. */
  cap: number;
  /** Null in a round or a playoff. */
  board: Scoreboard | null;
}

/** A keep, followed by best play. */
interface ValuedKeep {
  keep: Dice;
  merit: number;
  mean: number;
  /** Whether it is worth less than the best keep, by more than rounding. */
  loses: boolean;
}

interface Choice {
  keep: Dice;
  weight: number;
}

type Player = (position: Position) => Choice[];

/** What each rank is worth, by the `payoffName` of a situation. */
type Payoffs = Record<string, number[] | undefined>;

declare const DATA: {
  rules: { race_to: number; equal_turns?: boolean; ties?: string | null; stakes?: string };
  game?: "race" | "match";
  reads_totals?: boolean;
  /** The chance of each rank under `best-mean`, if `planner` plays. */
  mean_odds: number[];
  duel?: Duel;
  payoffs: Payoffs;
  /** Only with `--advice`. What it leaves out is the same as the strategy's own. */
  advice: { most_after: number; has_duel: boolean; plans_for_two?: boolean; payoffs?: Payoffs; duel?: Duel };
};

declare const DICE: number;
declare const FACES: number[];
declare const LOW_WINS: boolean;
declare const SIGN: number;
declare const MOST: number;
declare const FEWEST: number;
declare const LEADER_CAPS: boolean;

declare function check(holds: boolean, problem: string): asserts holds;
declare function remembered<Input, Output>(work: (input: Input) => Output, key: (input: Input) => string): (input: Input) => Output;
declare function positionOf(asked: object): Position;
declare function payoffName(position: Position): string;
declare function numberOf(rank: number): number;
declare function rankOfTarget(target: Score): number;
declare function rankOfPoints(score: number): number;
declare function rankOf(held: Dice): number;
declare function value(face: number): number;
declare function plus(dice: Dice, more: Dice): Dice;
declare function minus(dice: Dice, part: Dice): Dice;
declare function same(dice: Dice, other: Dice): boolean;
declare function tidy(choices: Choice[]): Choice[];
declare function missing(held: Dice): Dice;
declare function rollsOf(size: number): { roll: Dice; chance: number }[];
declare function rollsLeft(position: Position): number;
declare function keepsOf(position: Position): Dice[];
declare function isSolo(position: Position): boolean;
declare function asAPersonSees(position: Position): Position;
declare function ranked(position: Position): ValuedKeep[];
declare function solve(payoff: number[], cap: number): (position: Position) => ValuedKeep[];
declare function playerOf(strategy: object): Player;
declare function solvedPlayer(): Player;
declare function humanPlayer(strategy: { haze: number }): Player;
declare function fitPlayer(strategy: object): Player;
declare function crowdPlayer(strategy: object): Player;
