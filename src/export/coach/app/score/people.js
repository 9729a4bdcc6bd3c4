// Naming the people at the table, and putting them in order.

import { LONGEST_NAME, namesake, tidyName } from "../play/names.js";
import { aside, button, card, paragraph, textField } from "../view/controls.js";
import { element } from "../view/dom.js";

/** @typedef {import("./night.js").Night} Night */

const MOST_PEOPLE = 12;

/** @param {Night} night */
export function peopleCard(night) {
  const { people } = night;
  const items = people.map((name, place) => {
    const rename = () => {
      night.naming = { typed: name, renaming: name, refusal: null };
      document.getElementById("name")?.focus();
    };
    const moveUp = () => people.splice(place - 1, 2, name, people[place - 1]);
    const leave = () => {
      people.splice(place, 1);
      if (night.naming.renaming === name) stopNaming(night);
    };
    return element(
      "li",
      {},
      button(element("bdi", {}, name), rename, { class: "name", "aria-label": `Rename ${name}` }),
      button("↑", place > 0 ? moveUp : null, { "aria-label": `Move ${name} up` }),
      button("✕", leave, { "aria-label": `Take ${name} off the table` }),
    );
  });
  if (items.length === 0) {
    const how =
      "Name the players in their order round the table. Then tap in each roll and keep, or only each score.";
    return card(
      "Who is playing?",
      paragraph(how),
      aside("The page follows whose turn it is, any playoff, and who owes what."),
    );
  }
  const help = aside("Tap a name to change it. Somebody who leaves keeps what they have won or lost.");
  return card("Who is playing?", element("ol", { class: "people seats" }, items), help);
}

/** @param {Night} night */
export function nameForm(night) {
  const { naming } = night;
  const type = (/** @type {string} */ typed) => {
    naming.typed = typed;
    naming.refusal = null;
  };
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    naming.refusal = naming.renaming === null ? addPerson(night) : renamePerson(night, naming.renaming);
    if (naming.refusal === null) stopNaming(night);
    document.getElementById("name")?.focus();
  };
  const attributes = { id: "name", maxlength: LONGEST_NAME, autocapitalize: "words" };
  return element(
    "form",
    { class: "row", onsubmit: submit },
    textField(naming.renaming === null ? "Name" : "New name", naming.typed, type, attributes),
    element("button", { class: "narrow" }, naming.renaming === null ? "Add" : "Rename"),
  );
}

/** @param {Night} night */
function stopNaming(night) {
  night.naming = { typed: "", renaming: null, refusal: null };
}

/**
 * Everybody who is at the table, or has been.
 * @param {Night} night
 */
function everybody({ people, games }) {
  return [...people, ...games.flatMap((game) => game.seats)];
}

/**
 * Somebody who comes back is the same player. Gives what is wrong, or null.
 * @param {Night} night
 */
function addPerson(night) {
  const name = tidyName(night.naming.typed);
  if (name === "") return "Type a name first.";
  if (night.people.length === MOST_PEOPLE) return `The table is full, with ${MOST_PEOPLE}.`;
  const seated = namesake(night.people, name);
  if (seated !== undefined) return `There is a player called ${seated} already. Add an initial.`;
  night.people.push(namesake(everybody(night), name) ?? name);
  return null;
}

/**
 * In every game of the night. Gives what is wrong, or null.
 * @param {Night} night
 * @param {string} old
 */
function renamePerson(night, old) {
  const name = tidyName(night.naming.typed) || old;
  const other = namesake(
    everybody(night).filter((known) => known !== old),
    name,
  );
  if (other !== undefined) return `There has been a player called ${other} tonight. Add an initial.`;
  const renamed = (/** @type {string} */ known) => (known === old ? name : known);
  night.people = night.people.map(renamed);
  night.starter = night.starter && renamed(night.starter);
  for (const game of night.games) game.seats = game.seats.map(renamed);
  return null;
}
