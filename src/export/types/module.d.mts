// The types of a Midnight strategy from midnight-sim. Keep this file beside its module.

/** A roll to choose from. Dice, a target or totals that are out of range throw a `RangeError`. */
export interface Position {
  /** The faces kept from earlier rolls, in any order. */
  kept?: readonly number[] | undefined;
  /** The faces just thrown, in any order. */
  roll: readonly number[];
  /** The score to beat, or null for none. With `totals`, the module works it out. */
  target?: number | "bust" | null | undefined;
  /** How many seats are still to roll in this round. */
  after?: number | undefined;
  /** Which of the turn's rolls this is, from 1, where the rules or the strategy count them. */
  roll_number?: number | null | undefined;
  /** The rolls that the first seat used, where those are the most for the others. */
  cap?: number | null | undefined;
  /** In a race or a match: the player's own total, and then the others' in order of play. */
  totals?: readonly number[] | null | undefined;
  /** In a match, the player's turns after this one. */
  turns_left?: number | null | undefined;
}

/** A keep that the strategy may make. */
export interface Choice {
  /** The faces to keep from the roll, in ascending order. */
  keep: number[];
  /** Its chance. */
  weight: number;
}

/** The keeps that the strategy may make, likeliest first, with weights that add up to 1. */
export function choices(position: Position): Choice[];

/** The faces to keep, drawn from `choices`. `random` gives a number from 0 up to 1. */
export function keep(position: Position, random?: () => number): number[];
