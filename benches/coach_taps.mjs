// How long the coach page takes to answer a tap, with Chromium's CPU slowed four times:
//
//     .ci/coach benches/coach_taps.mjs
//
// A tap is timed from the finger's lifting until the next frame has been painted, and so waits
// for any work that is in its way.

import { after, test } from "node:test";

import { browser, house, open, seeded } from "../tests/coach/phone.mjs";

after(() => browser.close());

const random = seeded(1);
const anyFace = () => 1 + Math.floor(6 * random());

function timeTaps() {
  window.taps = [];
  const timeTap = ({ timeStamp }) => {
    requestAnimationFrame(() => setTimeout(() => window.taps.push(performance.now() - timeStamp)));
  };
  addEventListener("click", timeTap, { capture: true });
}

/** Runs `use` on a slow phone. Its `tap` is a real touch, on the first of what a selector finds. */
function measure(name, screen, prepare, use) {
  test(name, async (t) => {
    const phone = await open(t, house(), screen, { before: `(${timeTaps})()` });
    await prepare(phone);
    const devTools = await phone.page.context().newCDPSession(phone.page);
    await devTools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await phone.reload();
    const start = await phone.page.evaluate(() => performance.now());
    await use(phone, (selector) => phone.page.locator(selector).first().tap());

    const taps = (await phone.page.evaluate(() => window.taps)).sort((a, b) => a - b);
    const at = (share) => Math.round(taps[Math.floor(share * (taps.length - 1))]);
    t.diagnostic(
      `start ${Math.round(start)} ms; ${taps.length} taps: median ${at(0.5)}, 95% ${at(0.95)}, longest ${at(1)} ms`,
    );
  });
}

/** So many taps of whatever moves play on. */
function playOn(count) {
  return async (phone, tap) => {
    for (let taps = 0; taps < count; taps++) {
      const has = async (selector) => (await phone.page.locator(selector).count()) > 0;
      if (await has(".keypad button:enabled")) await tap(`[aria-keyshortcuts="${anyFace()}"]`);
      else if ((await has(".roll button:enabled")) && !(await has(".roll [aria-pressed=true]")))
        await tap(".roll button");
      else await tap("button.main:enabled");
    }
  };
}

for (const [game, players] of [
  ["round", null],
  ["race", 2],
  ["match", 6],
]) {
  const prepare = async (phone) => {
    await phone.choose("Game", game);
    await phone.choose(players ? "Players" : "To come", players ?? 3);
  };
  measure(`advice in a ${game}`, "advice", prepare, playOn(100));
}

for (const game of ["round", "race"]) {
  const prepare = async (phone) => {
    await phone.tap("One more of Regular", "One more of Sharp", "One more of Planner", "One more of Planner");
    await phone.choose("Game", game);
    await phone.choose("Bots' pace", 1400);
  };
  measure(`practice in a ${game} of six`, "practice", prepare, playOn(100));
}

const playALongNight = async (phone) => {
  await phone.seat("Ann", "Bo", "Cy", "Di", "Ed");
  await phone.page.evaluate(() => {
    const press = (key) => document.querySelector(`[aria-keyshortcuts="${key}"]`).click();
    for (let round = 0; round < 100; round++) {
      press("Enter");
      for (const last of "23456") [..."14666", last, "a", "Enter"].forEach(press);
    }
  });
};
measure("keeping score after 100 rounds of five", "score", playALongNight, playOn(100));
