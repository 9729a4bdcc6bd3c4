// A race or a match: the seats take turns, and the best total wins. It follows
// `src/game/stepped_contest.rs`, and the engine works out each turn's target.

import { RULES, SCORING } from "../house.js";
import { Heats, outcomeOf, sharersOf } from "./heats.js";
import { range } from "./words.js";

const LEVEL_TOTALS = RULES.ties ?? "split";

/** @type {import("./heats.js").Terms} */
const PLAYOFF_TERMS = { ties: "playoff", loserPays: false, bustPays: 0, midnightPays: 1 };

export class Contest {
  /** @param {Game} game */
  constructor({ kind, rounds, seats }) {
    this.isMatch = kind === "match";
    this.rounds = rounds;
    this.totals = seats.map(() => 0);
    this.seat = 0;
    this.round = 1;
    this.isOver = false;
    /** @type {Heats | null} */
    this.playoff = null;
  }

  /** @returns {Due | null} */
  due() {
    const { seat, round, totals } = this;
    if (this.playoff !== null) {
      const due = this.playoff.due();
      return due && { ...due, round, replaying: this.playoff.heat };
    }
    if (this.isOver) return null;

    const fromThisSeat = [...totals.slice(seat), ...totals.slice(0, seat)];
    /** @type {Facing} */
    const facing = { target: null, after: totals.length - 1 - seat, totals: fromThisSeat };
    if (this.isMatch) facing.turns_left = this.rounds - round;
    const holders = this.isInLastRound() ? this.bestOf(range(0, seat - 1)) : [];
    return { seat, facing, holders, round, replaying: null };
  }

  /** @param {PlayedTurn} turn */
  add(turn) {
    if (this.playoff !== null) {
      this.playoff.add(turn);
      return;
    }
    this.totals[this.seat] += SCORING.pointsOf(turn.score);
    const endsRound = this.seat === this.totals.length - 1;
    const mayEndEarly = !this.isMatch && !RULES.equal_turns;
    if (this.isInLastRound() && (endsRound || mayEndEarly)) {
      this.end();
    } else if (endsRound) {
      this.seat = 0;
      this.round++;
    } else {
      this.seat++;
    }
  }

  /** Once nobody is due. */
  outcome() {
    const level = this.playoff?.leaders ?? this.leaders();
    const antes = this.totals.map(() => 1);
    return outcomeOf(sharersOf(level, LEVEL_TOTALS, false), antes, false);
  }

  isInLastRound() {
    return this.isMatch ? this.round === this.rounds : Math.max(...this.totals) >= RULES.race_to;
  }

  end() {
    this.isOver = true;
    const level = this.leaders();
    if (level.length > 1 && LEVEL_TOTALS === "playoff") this.playoff = new Heats(level, PLAYOFF_TERMS);
  }

  leaders() {
    return this.bestOf(range(0, this.totals.length - 1));
  }

  /** @param {number[]} seats */
  bestOf(seats) {
    const totals = seats.map((seat) => this.totals[seat]);
    const best = RULES.wins === "low" ? Math.min(...totals) : Math.max(...totals);
    return seats.filter((seat) => this.totals[seat] === best);
  }
}
