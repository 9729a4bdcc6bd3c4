// What a screen remembers, in the browser's storage.
//
// Each set of house rules has its own, since one browser may open the pages of several bars.

import { RULES } from "../house.js";

const FORMAT = 1;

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
    this.isUnreadable = false;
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
      this.isUnreadable = format !== FORMAT;
      this.state = { ...this.fresh(), ...state };
    } catch {
      this.isUnreadable = true;
    }
  }

  /** It never writes over what it could not read. */
  save() {
    const text = JSON.stringify({ format: FORMAT, state: this.state });
    if (this.isUnreadable || text === this.text) return;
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
    this.isUnreadable = false;
  }
}
