/** A keep, followed by best play. */
export interface Advice {
  /** The faces to keep from the roll, in ascending order. */
  keep: number[];
  /** The chance of winning, or where the loser pays of not paying. With nobody to beat, the mean score. */
  value: number;
  /** How much worse that is than the best keep's. Never negative. */
  loss: number;
}

/** Every keep, best first, whatever the strategy would do. */
export function advise(position: Position): Advice[];
