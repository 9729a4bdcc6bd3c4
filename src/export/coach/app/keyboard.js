// Keys that press buttons. A button names its own key, in `aria-keyshortcuts`.

import { isField } from "./view/dom.js";

/** @param {KeyboardEvent} event */
export function pressByKey(event) {
  const { key, target } = event;
  const isTaken =
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    isField(target) ||
    document.querySelector("dialog[open]");
  const pressesFocused = key === "Enter" && target instanceof Element && target.matches("button, a");
  if (isTaken || pressesFocused || event.repeat) return;

  const name = key.length === 1 ? key.toLowerCase() : key;
  const buttons = [...document.querySelectorAll("button")].filter(
    (one) => one.getAttribute("aria-keyshortcuts") === name,
  );
  if (buttons.length === 0) return;
  event.preventDefault();
  // Enter must now press the main button, and not whichever had the focus.
  focusDock();
  // Of several dice that show this face it picks the next, and after the last it puts them all back.
  const next = buttons.find((one) => one.getAttribute("aria-pressed") !== "true");
  for (const one of next ? [next] : buttons) one.click();
}

export function focusDock() {
  document.getElementById("dock")?.focus({ preventScroll: true });
}

/**
 * Dice that are typed next would otherwise change the menu. Somebody who came by Tab can leave by it.
 * @param {PointerEvent} event
 */
export function leaveMenuAfterAClick({ pointerType, target }) {
  if (pointerType === "mouse" && target instanceof HTMLSelectElement) {
    target.addEventListener("change", focusDock, { once: true });
  }
}
