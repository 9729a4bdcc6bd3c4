// What the files with types take from those without, and from the data. No module includes this.

/** Faces in ascending order. */
type Dice = number[];

interface Position {
  kept: Dice;
  roll: Dice;
  /** Null in a round or a playoff. */
  board: Scoreboard | null;
}

type Player = (position: Position) => { keep: Dice; weight: number }[];

declare const DATA: {
  rules: { race_to: number; equal_turns?: boolean; ties?: string | null; stakes?: string };
  game?: "race" | "match";
  reads_totals?: boolean;
  /** The chance of each rank under `best-mean`, if `planner` plays. */
  mean_odds: number[];
  duel?: Duel;
};

declare const LOW_WINS: boolean;
declare const SIGN: number;
declare const MOST: number;
declare const FEWEST: number;
declare const LEADER_CAPS: boolean;

declare function check(holds: boolean, problem: string): asserts holds;
declare function numberOf(rank: number): number;
declare function rankOfTarget(target: number): number;
declare function solve(payoff: number[], cap: number): (position: Position) => { keep: Dice }[];
declare function solvedPlayer(): Player;
declare function humanPlayer(strategy: { haze: number }): Player;
declare function crowdPlayer(strategy: object): Player;
