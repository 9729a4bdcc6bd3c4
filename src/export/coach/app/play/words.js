// Dice, figures and lists as English.

export const PERSON = "You";

/** @param {number[]} dice */
export function sorted(dice) {
  return [...dice].sort((a, b) => a - b);
}

/** @param {number[]} dice */
export function diceText(dice) {
  return dice.length === 0 ? "nothing" : sorted(dice).join(" ");
}

/** @param {number} chance */
export function percent(chance) {
  return `${points(chance)}%`;
}

/**
 * A difference of chances, in percentage points.
 * @param {number} chance
 */
export function points(chance) {
  return (100 * chance).toFixed(2);
}

/**
 * With its sign, unless it has been rounded to nothing.
 * @param {string} figure
 */
export function signed(figure) {
  if (Number(figure) === 0) return figure.replace("-", "");
  return Number(figure) > 0 ? `+${figure}` : figure.replace("-", "−");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  if (count === 1) return `1 ${noun}`;
  if (noun === "die") return `${count} dice`;
  return `${count} ${plural(noun)}`;
}

/** @param {string} noun */
export function plural(noun) {
  return noun === "match" ? "matches" : `${noun}s`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The first use of `Intl.ListFormat` takes longer than a tap may.
 * @param {string[]} items One or more.
 */
export function listed(items) {
  return items.length === 1 ? items[0] : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

/**
 * As in "Ann wins", "You win" or "Ann and Bo win".
 * @param {string[]} names
 * @param {string} verb
 */
export function doing(names, verb) {
  const takesAnS = names.length === 1 && names[0] !== PERSON;
  return `${listed(names)} ${verb}${takesAnS ? "s" : ""}`;
}

/**
 * @param {number} first
 * @param {number} last
 */
export function range(first, last) {
  return Array.from({ length: last - first + 1 }, (_, place) => first + place);
}
