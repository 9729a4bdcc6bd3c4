// The chance of each whole number in a range, such as a total after some turns.

/* exported NEGLIGIBLE, Spread */

/** Less chance than this is dropped from the sums. */
const NEGLIGIBLE = 1e-18;

class Spread {
  /**
   * @param {number} first The least value.
   * @param {number[]} chances For each value from there. They need not add up to 1.
   */
  constructor(first = 0, chances = []) {
    this.first = first;
    this.chances = chances;
  }

  /** One past the greatest value. */
  get end() {
    return this.first + this.chances.length;
  }

  /** @param {number} value */
  chance(value) {
    return value >= this.first && value < this.end ? this.chances[value - this.first] : 0;
  }

  /**
   * @param {number} value
   * @param {number} chance
   */
  add(value, chance) {
    this.makeRoom(value, value + 1);
    this.chances[value - this.first] += chance;
  }

  /**
   * Adds `other`, with `shift` added to its values and its chances times `weight`.
   * @param {Spread} other
   * @param {number} shift
   * @param {number} weight
   */
  addShifted(other, shift, weight) {
    if (other.chances.length === 0) return;
    this.makeRoom(other.first + shift, other.end + shift);
    const start = other.first + shift - this.first;
    for (let place = 0; place < other.chances.length; place++) {
      this.chances[start + place] += weight * other.chances[place];
    }
  }

  /** Drops what is negligible from both ends. */
  trim() {
    let end = this.chances.length;
    while (end > 0 && this.chances[end - 1] <= NEGLIGIBLE) end--;
    let skipped = 0;
    while (skipped < end && this.chances[skipped] <= NEGLIGIBLE) skipped++;
    this.chances = this.chances.slice(skipped, end);
    this.first += skipped;
  }

  /**
   * @param {number} first
   * @param {number} end
   */
  makeRoom(first, end) {
    if (this.chances.length === 0) this.first = first;
    while (this.first > first) {
      this.chances.unshift(0);
      this.first--;
    }
    while (this.end < end) this.chances.push(0);
  }
}
