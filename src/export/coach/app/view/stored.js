// What a screen remembers, in the browser's storage.
//
// Each set of house rules has its own, since one browser may open the pages of several bars.

import { RULES } from "../house.js";

const FORMAT = 1;
const UNREADABLE = "What this screen had stored is damaged, or is from a newer page.";

/** @template {object} State */
export class Stored {
  /**
   * @param {string} name
   * @param {() => State} fresh
   */
  constructor(name, fresh) {
    this.key = `midnight-coach ${name} ${JSON.stringify(RULES)}`;
    this.fresh = fresh;
    this.state = fresh();
    /**
     * What the storage had when it was last read or written.
     * @type {string | null}
     */
    this.text = null;
    /**
     * Why the state cannot be used, if it cannot.
     * @type {string | null}
     */
    this.problem = null;
    this.isSaved = true;
  }

  /** Takes up what is stored, if that is new. Another tab may have changed it. */
  load() {
    let text;
    try {
      text = localStorage.getItem(this.key);
    } catch {
      // Saving will fail too, and say so.
      return;
    }
    if (text === null || text === this.text) return;
    this.text = text;
    try {
      const { format, state } = JSON.parse(text);
      this.problem = format === FORMAT ? null : UNREADABLE;
      this.state = { ...this.fresh(), ...state };
    } catch {
      this.problem = UNREADABLE;
    }
  }

  /** It never writes over what it could not read. */
  save() {
    const text = JSON.stringify({ format: FORMAT, state: this.state });
    if (this.problem !== null || text === this.text) return;
    try {
      localStorage.setItem(this.key, text);
      this.text = text;
      this.isSaved = true;
    } catch {
      this.isSaved = false;
    }
  }

  clear() {
    this.state = this.fresh();
    this.problem = null;
  }
}
