// What this page was made with: the house rules, the bots, and an engine for each game.

/** @returns {Promise<House>} */
function unpackHouse() {
  const bytes = Uint8Array.from(atob(PACKED_HOUSE), (letter) => letter.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(json).json();
}

export const HOUSE = await unpackHouse();
export const RULES = HOUSE.modules.round.rules;
export const LEADER_CAPS = RULES.rolls === "leader";

/** Those that the rules allow. */
export const GAME_KINDS = /** @type {GameKind[]} */ (Object.keys(HOUSE.modules));

/** Each takes longer to start than a tap may, so all are started now. */
export const ENGINES = /** @type {Record<GameKind, Engine>} */ ({});
for (const kind of GAME_KINDS) {
  ENGINES[kind] = engineFor({ ...HOUSE.modules.round, ...HOUSE.modules[kind] });
}

/** Dice are scored alike in every game. */
export const SCORING = ENGINES.round;

/**
 * Whether advice here has `planner`'s values, and not those of best play.
 * @param {GameKind} kind
 * @param {Facing} facing
 */
export function isEstimated(kind, { totals }) {
  if (totals === undefined) return false;
  return totals.length > 2 || HOUSE.modules[kind]?.advice?.plans_for_two === true;
}

/**
 * Whether a game ends with one who pays, and not with one who wins.
 * @param {GameKind} kind
 */
export function loserPaysIn(kind) {
  return kind === "round" && RULES.stakes === "loser-pays";
}
