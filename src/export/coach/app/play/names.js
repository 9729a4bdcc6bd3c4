// Players' names, which a log must be able to tell apart.

export const LONGEST_NAME = 24;

/**
 * On one line, and with nothing that cannot be seen or that turns the text round.
 * @param {string} typed
 */
export function tidyName(typed) {
  const visible = typed.replace(/[\p{Cc}\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu, " ");
  return visible.replace(/\s+/g, " ").trim();
}

/**
 * `review` takes names for one player's if they differ only in case, spacing, Unicode form, or the
 * shape of a quote or a dash.
 * @param {string} name
 */
function foldedName(name) {
  const caseless = name.normalize("NFKD").toLowerCase().toUpperCase().normalize("NFKD");
  return caseless
    .replace(/[\s'‘’]/g, "")
    .replace(/[“”]/g, '"')
    .replace(/[−–]/g, "-");
}

/**
 * The one among `names` that is the same player's, if any.
 * @param {string[]} names
 * @param {string} name
 */
export function namesake(names, name) {
  return names.find((other) => foldedName(other) === foldedName(name));
}

/**
 * Numbered, if need be, so that it is none of `taken`.
 * @param {string[]} taken
 * @param {string} name
 */
export function freeName(taken, name) {
  let free = name;
  for (let number = 2; namesake(taken, free) !== undefined; number++) free = `${name} ${number}`;
  return free;
}
