// Downloading logs: one for each sort of game, since `review` grades each sort by itself.

import { HOUSE } from "../house.js";
import { isFinished, sortOf } from "../play/game.js";
import { logOf } from "../play/log.js";
import { counted } from "../play/words.js";
import { aside, button, card, row } from "./controls.js";
import { element } from "./dom.js";

const RULES_FILE = "house-rules.toml";
/** In milliseconds. A phone may ask where to save a file before it reads it. */
const LIFE_OF_A_DOWNLOAD = 600000;

/**
 * @param {string} subject The start of each file's name.
 * @param {Game[]} games
 */
export function downloads(subject, games) {
  const finished = games.filter(isFinished);
  const wait = finished.length < games.length && aside("A game can be downloaded once it has ended.");
  if (finished.length === 0) return wait;

  const parts = [];
  for (const sort of new Set(finished.map(sortOf))) {
    const ofSort = finished.filter((game) => sortOf(game) === sort);
    const [{ kind, rounds }] = ofSort;
    const file = `${subject}-${today()}-${sort.replaceAll(" ", "-")}.csv`;
    const what = counted(ofSort.length, kind) + (kind === "match" ? ` of ${rounds}` : "");
    const flags = HOUSE.rules_file === null ? "" : ` --rules ${RULES_FILE}`;
    parts.push(row(button(`Download ${what}`, () => download(file, "text/csv", logOf(ofSort)))));
    parts.push(
      aside("To grade it on a computer: ", element("code", {}, `midnight-sim review ${file}${flags}`)),
    );
  }

  const rules = HOUSE.rules_file;
  if (rules !== null) {
    parts.push(row(button("Download the rules", () => download(RULES_FILE, "application/toml", rules))));
  }
  return card("The log", parts, wait);
}

/** By the phone's own clock, as in 2026-12-30. */
function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/**
 * @param {string} file
 * @param {string} type
 * @param {string} text
 */
function download(file, type, text) {
  const address = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href: address, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(address), LIFE_OF_A_DOWNLOAD);
}
