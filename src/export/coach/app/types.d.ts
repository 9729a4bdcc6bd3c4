// The shapes that the page's scripts share. No page includes this.

type GameKind = "round" | "race" | "match";
type Ties = "playoff" | "split" | "carry" | "earlier" | "later";

/** Under the keys of a rules file. */
interface Rules {
  dice: number;
  qualifiers: number[];
  wins: "high" | "low";
  ties?: Ties;
  bust_pays: number;
  midnight_pays: number;
  race_to: number;
  equal_turns?: boolean;
  rolls?: number | "leader";
  must_keep?: boolean;
  in_order?: boolean;
  stakes?: "loser-pays";
}

/** The data of an exported module. */
interface Module {
  rules: Rules;
  advice: { plans_for_two?: boolean };
}

/** What `Coach` has packed into the page. */
interface House {
  title: string;
  house_rules: { heading: string; sentences: string[] }[];
  /** Null for the usual rules. */
  rules_file: string | null;
  longest_match: number;
  /** The most seats to come that a round is solved for. */
  most_after: number;
  bots: { name: string; strategy: Strategy }[];
  modules: { round: Module; race?: Partial<Module>; match?: Partial<Module> };
}

/** A `House` as JSON, in gzip, in base 64. */
declare const PACKED_HOUSE: string;
/** Runs the code of an exported module on this data. */
declare function engineFor(data: Module): Engine;

// Play. All of this is stored, so it may only grow.

interface Step {
  /** In the order that they were tapped in, or fell. */
  roll: number[];
  keep: number[];
}

/** A turn that is being played. */
interface Draft {
  /** Dice that were kept before its steps, in `rollsBefore` rolls. Only advice has any. */
  held: number[];
  rollsBefore: number;
  steps: Step[];
  /** As much of the next roll as is known. */
  roll: number[];
  /** The places in that roll of the dice to keep. Null until somebody has chosen. */
  picked: number[] | null;
  /** Why those cannot be kept, once that has been tried. */
  refusal: string | null;
}

interface PlayedTurn {
  seat: number;
  /** None, if only the score is known. */
  steps: Step[];
  score: Score;
  /** How many it took, or 0 if that is not known. */
  rolls: number;
  /** In practice, for the person's turns. */
  grade?: Grade;
  /** At a real table, how many entries the night had with this one. */
  entered?: number;
  /** If this corrects a turn: its game's turns from that one on, and the night's draft, as they were. */
  replaced?: { turns: PlayedTurn[]; draft: Draft };
}

/** In chances of winning. */
interface Grade {
  par: number;
  result: number;
  /** For each step. `habit` is null where nothing is lost. */
  keeps: { best: number[]; loss: number; habit: string | null }[];
}

interface GameChoice {
  kind: GameKind;
  /** Of a match. */
  rounds: number;
}

interface Game extends GameChoice {
  /** The players' names, in order of play. */
  seats: string[];
  ante: number;
  /** As for a turn. */
  entered?: number;
  /** Replace it and never change it, since what follows from it is remembered. */
  turns: readonly PlayedTurn[];
}

// What follows from a game's turns.

/** Whose turn it is, and what it faces. */
interface Due {
  seat: number;
  facing: Facing;
  /** The seats that hold the target, or in a contest the total to beat. */
  holders: number[];
  /** Of a race or match, from 1. */
  round: number;
  /** The seats of a playoff or a replay. Null in any other turn. */
  replaying: number[] | null;
}

interface Outcome {
  /** Those who share the pot, or where the loser pays the bill. */
  sharers: number[];
  /** In antes, by seat. */
  nets: number[];
}

interface GameState {
  /** For each turn, up to the first that does not fit. */
  faced: Due[];
  /** Just one of these two is null. */
  due: Due | null;
  outcome: Outcome | null;
  /** Null in a round. */
  totals: number[] | null;
}

// The screens.

type Child = Node | string | null | false | readonly Child[];

interface View {
  /** What scrolls. It goes back to its top when `subject` changes. */
  body: Child;
  subject: string;
  /** A selector for something in the body, which is brought into view whenever it is another. */
  followed?: string;
  /** A sentence on what has just happened or is to be done, which a screen reader speaks. */
  status: Child;
  /** The controls under the thumb. */
  dock: Child;
  /** What is to happen next by itself. */
  job?: { delay: number; run: () => void };
}
