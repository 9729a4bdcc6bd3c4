// The loop of the page: after every tap or piece of work, the state is saved and the screen drawn.

import { HOUSE } from "./house.js";
import { focusDock, leaveMenuAfterAClick, pressByKey } from "./keyboard.js";
import { SCREENS, failureText } from "./screens.js";
import { closeDialog } from "./view/controls.js";
import { element, patch } from "./view/dom.js";
import { afterPaint } from "./view/later.js";
import { Stored } from "./view/stored.js";

/** @typedef {import("./screens.js").CoachScreen} CoachScreen */

const NOT_STORING =
  "This browser is not storing anything, so a reload will lose your place. Download any log before you leave.";

const lastSeen = new Stored("screen", () => ({ name: SCREENS[0].name }));

/** How many times the screen has been drawn. A job of an earlier drawing is not run. */
let drawings = 0;

/** @type {Element | null} */
let followed = null;

/** The address names it, so the back button goes to the one before. */
function currentScreen() {
  return SCREENS.find(({ name }) => location.hash === `#${name}`) ?? SCREENS[0];
}

function draw() {
  const screen = currentScreen();
  lastSeen.state.name = screen.name;
  lastSeen.save();
  screen.stored.save();

  const view = screen.view();
  const hadFocus = document.activeElement !== document.body;
  patch(/** @type {HTMLElement} */ (document.getElementById("app")), frameOf(screen, view));
  // The control that had the focus may have gone, or have been greyed out.
  const isFocusLost =
    document.activeElement === document.body || document.activeElement?.matches(":disabled");
  if (hadFocus && isFocusLost) focusDock();

  const toFollow = view.followed ? document.querySelector(view.followed) : null;
  if (toFollow !== followed) toFollow?.scrollIntoView({ block: "nearest" });
  followed = toFollow;

  drawings++;
  if (view.job) schedule(screen, view.job);
}

/**
 * @param {CoachScreen} screen
 * @param {NonNullable<View["job"]>} job
 */
function schedule({ stored }, { delay, run }) {
  const drawing = drawings;
  const runIfDue = () => {
    try {
      if (drawing === drawings) run();
    } catch (error) {
      stored.problem = failureText(error);
    }
  };
  setTimeout(() => {
    if (drawing === drawings) afterPaint(runIfDue);
  }, delay);
}

/**
 * @param {CoachScreen} screen
 * @param {View} view
 */
function frameOf(screen, { body, subject, status, dock }) {
  const links = SCREENS.map(({ name, label }) =>
    element("a", { href: `#${name}`, "aria-current": name === screen.name && "page" }, label),
  );
  const warning = element("p", { class: "warning", role: "alert" }, !screen.stored.isSaved && NOT_STORING);
  const scroller = {
    class: "body",
    "data-key": `${screen.name} ${subject}`,
    tabindex: 0,
    role: "region",
    "aria-label": screen.label,
  };
  return element(
    "div",
    { id: "app" },
    element("header", {}, element("h1", {}, HOUSE.title), warning),
    element(
      "main",
      {},
      element("div", scroller, element("div", {}, body)),
      element(
        "div",
        { id: "dock", tabindex: -1, hidden: dock === null },
        element("p", { role: "status" }, status),
        dock,
      ),
    ),
    element("nav", {}, links),
  );
}

function loadAndDraw() {
  // What it would do may be to another screen, or to a state that is about to be replaced.
  closeDialog();
  for (const { stored } of SCREENS) stored.load();
  draw();
}

for (const name of ["click", "input", "submit", "worked"]) document.addEventListener(name, draw);
for (const name of ["hashchange", "storage", "pageshow"]) addEventListener(name, loadAndDraw);
document.addEventListener("visibilitychange", loadAndDraw);
addEventListener("hashchange", focusDock);
document.addEventListener("keydown", pressByKey);
document.addEventListener("pointerdown", leaveMenuAfterAClick);

document.title = HOUSE.title;
lastSeen.load();
if (location.hash === "") location.replace(`#${lastSeen.state.name}`);
loadAndDraw();
