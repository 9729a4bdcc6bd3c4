// The heats of a round or a playoff: whose turn it is, what it must beat, and who pays.
//
// An exported module knows only turns, so this follows `src/game/round.rs` and `settlement.rs`.

import { LEADER_CAPS, RULES, SCORING, loserPaysIn } from "../house.js";

/**
 * @typedef {object} Terms
 * @property {Ties} ties
 * @property {boolean} loserPays
 * @property {number} bustPays
 * @property {number} midnightPays
 */

/** @type {Terms} */
export const ROUND_TERMS = {
  ties: RULES.ties ?? "playoff",
  loserPays: loserPaysIn("round"),
  bustPays: RULES.bust_pays,
  midnightPays: RULES.midnight_pays,
};

/**
 * Those of level seats who have a share. A tie rule names the seat that it favours.
 * @param {number[]} level In order of play.
 * @param {Ties} ties
 * @param {boolean} loserPays
 */
export function sharersOf(level, ties, loserPays) {
  if (ties !== "earlier" && ties !== "later") return level;
  return (ties === "earlier") === loserPays ? level.slice(-1) : level.slice(0, 1);
}

/**
 * @param {number[]} sharers
 * @param {number[]} paid What each seat has put in the pot.
 * @param {boolean} loserPays
 * @returns {Outcome}
 */
export function outcomeOf(sharers, paid, loserPays) {
  const pot = paid.reduce((total, antes) => total + antes, 0);
  const gains = paid.map((antes, seat) => (sharers.includes(seat) ? pot / sharers.length : 0) - antes);
  return { sharers, nets: loserPays ? gains.map((gain) => -gain) : gains };
}

export class Heats {
  /**
   * @param {number[]} seats
   * @param {Terms} terms
   */
  constructor(seats, terms) {
    this.terms = terms;
    this.heat = seats;
    this.played = 0;
    this.isReplay = false;
    /** The rolls that the heat's first seat used. */
    this.cap = 0;
    /**
     * The best score so far, or where the loser pays the worst.
     * @type {Score | null}
     */
    this.lead = null;
    /** @type {number[]} */
    this.leaders = [];
    this.paid = Array.from({ length: Math.max(...seats) + 1 }, () => 0);
    this.totals = null;
  }

  /** @returns {Due | null} */
  due() {
    if (this.played === this.heat.length) return null;
    /** @type {Facing} */
    const facing = { target: this.lead, after: this.heat.length - 1 - this.played };
    if (LEADER_CAPS && this.played > 0) facing.cap = this.cap;
    const replaying = this.isReplay ? this.heat : null;
    return { seat: this.heat[this.played], facing, holders: [...this.leaders], round: 1, replaying };
  }

  /** @param {PlayedTurn} turn */
  add({ seat, score, rolls }) {
    if (this.played === 0) this.cap = rolls;
    if (score === "bust" && this.hasStakes()) this.paid[seat] += this.terms.bustPays;
    if (this.takesTheLead(score)) {
      this.lead = score;
      this.leaders = [];
    }
    if (score === this.lead) this.leaders.push(seat);
    this.played++;
    if (this.played === this.heat.length) this.endHeat();
  }

  /** Once nobody is due. */
  outcome() {
    const { ties, loserPays } = this.terms;
    return outcomeOf(sharersOf(this.leaders, ties, loserPays), this.paid, loserPays);
  }

  /**
   * Whether this score takes the lead.
   * @param {Score} score
   */
  takesTheLead(score) {
    if (this.lead === null) return true;
    const above = SCORING.rankOf(score) - SCORING.rankOf(this.lead);
    return this.terms.loserPays ? above < 0 : above > 0;
  }

  /** A playoff costs nothing more. */
  hasStakes() {
    return !this.isReplay || this.terms.ties === "carry";
  }

  endHeat() {
    const { ties, midnightPays } = this.terms;
    const isTied = this.leaders.length > 1;
    if (this.hasStakes()) {
      const ante = this.lead === SCORING.midnight && !isTied ? midnightPays : 1;
      this.paid = this.paid.map((antes) => antes + ante);
    }
    if (!isTied || (ties !== "playoff" && ties !== "carry")) return;

    if (ties === "playoff") this.heat = this.leaders;
    this.played = 0;
    this.lead = null;
    this.leaders = [];
    this.isReplay = true;
  }
}
