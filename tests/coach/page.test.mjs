// The page as a whole: its looks, the keyboard, and what it stores.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { Phone, browser, house, open, playPractice, write } from "./phone.mjs";

after(() => browser.close());

const LONG_NAME = "W".repeat(24);

async function go(phone, name) {
  await phone.page.getByRole("link", { name }).tap();
  await phone.page.getByRole("region", { name, exact: true }).waitFor();
}

for (const colorScheme of ["light", "dark"]) {
  test(`every screen suits a thumb and a screen reader, in ${colorScheme}`, async (t) => {
    const phone = await open(t, house(), "advice", { colorScheme });
    const check = async () => assert.deepEqual(await phone.faults(), []);
    const ink = await phone.page.evaluate(() => getComputedStyle(document.body).color);
    assert.equal(Number(ink.match(/\d+/)) > 128, colorScheme === "dark");
    await check();
    await phone.choose("Game", "match");
    await phone.choose("Players", 6);
    await phone.tapDice("654321");
    await check();

    await go(phone, "Practice");
    await phone.tap(...Array(4).fill("One more of Planner"));
    await phone.choose("Game", "match");
    await phone.choose("Bots' pace", 0);
    await check();
    await phone.tap("Start a match", "Roll", "Hint");
    await check();
    await phone.tap("Hint");
    await playPractice(phone, () => 1);
    await check();

    await go(phone, "Keep score");
    await phone.seat("Ann", LONG_NAME);
    await check();
    await phone.tap("Start a round");
    await phone.playTurn("146666:146666 123456");
    await check();
    await phone.keep("123456");
    await check();
    await phone.tap("Next round", "Only the score");
    await check();
    await phone.tap("Correct a turn");
    await check();
    await phone.tap("Clear the night");
    await check();
    await phone.tap("Cancel");

    await go(phone, "Rules");
    await check();
  });
}

test("a turn can be played by keyboard alone, and the focus is never lost", async (t) => {
  const phone = await open(t, house(), "score");
  const { keyboard } = phone.page;
  const focused = () =>
    phone.page.evaluate(() => document.activeElement.id || document.activeElement.textContent);
  await phone.page.getByLabel("Name").focus();
  await keyboard.type("Ann\nA1\n");
  for (let tabs = 0; tabs < 20 && (await focused()) !== "Start a round"; tabs++) await keyboard.press("Tab");
  await keyboard.press("Enter");
  assert.equal(await focused(), "dock");
  await keyboard.type("66425");
  await keyboard.press("Backspace");
  await keyboard.type("31" + "666" + "1466\n" + "52a\n");
  assert.match(await phone.status(), /^Ann scores 19\. A1 to roll/);
});

test("large text and a phone on its side keep the dice and the advice in view", async (t) => {
  const phone = await open(t, house(), "advice", { viewport: { width: 640, height: 300 } });
  await phone.tapDice("664231");
  await phone.status();
  for (const selector of [".keeps li", ".roll", "button.main"]) {
    const { y, height } = await phone.page.locator(selector).first().boundingBox();
    assert.ok(y >= 0 && y + height <= 300 - 48, selector);
  }
  await phone.page.setViewportSize({ width: 360, height: 640 });
  await phone.page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
  assert.equal(await phone.page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("the back button closes a question", async (t) => {
  const phone = await open(t, house(), "advice");
  await go(phone, "Keep score");
  await phone.seat("Ann", "Bo");
  await phone.tap("Start a round", "Clear the night");
  await phone.page.goBack();
  await phone.page.locator("dialog").waitFor({ state: "detached" });
});

test("the back button and a second tab lose nothing", async (t) => {
  const phone = await open(t, house(), "score");
  await phone.seat("Ann", "Bo");
  await phone.tap("Start a round");
  await phone.tapDice("66");
  await go(phone, "Advice");
  await phone.page.goBack();
  await phone.page.getByText("Rolled 6 6.").waitFor();

  const address = phone.page.url().split("#")[0];
  const second = await Phone.at(phone.page.context(), address);
  await second.tapDice("4");
  await phone.page.getByText("Rolled 6 6 4.").waitFor();
  await phone.page.goto("about:blank");
  await phone.page.goBack();
  await phone.page.getByText("Rolled 6 6 4.").waitFor();
});

const BROKEN_STORAGE = {
  forbidden:
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })",
  full: "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
};

for (const [fault, before] of Object.entries(BROKEN_STORAGE)) {
  test(`with storage that is ${fault}, the page says so and still works`, async (t) => {
    const phone = await open(t, house(), "score", { before });
    assert.match((await phone.texts("[role=alert]"))[0], /not storing anything/);
    await phone.seat("Ann", "Bo");
    await phone.tap("Start a round", "Only the score", "20");
    await go(phone, "Advice");
    await go(phone, "Keep score");
    await phone.tap("21");
    assert.deepEqual(await phone.faults(), []);
    await phone.review("Download 1 round");
  });
}

test("what cannot be read is left alone, until the person gives it up", async (t) => {
  const phone = await open(t, house(), "score");
  assert.deepEqual(await phone.texts("[role=alert]"), [""]);
  const key = await phone.page.evaluate(() =>
    Object.keys(localStorage).find((one) => one.includes(" night ")),
  );
  for (const text of [
    '{"format":1,"spoiled"',
    '{"format":2,"state":{"spoiled":1}}',
    '{"format":1,"state":{"games":["spoiled"]}}',
  ]) {
    await phone.page.evaluate((entry) => localStorage.setItem(...entry), [key, text]);
    await phone.reload();
    await phone.tap("Start afresh");
    assert.match(await phone.page.evaluate((one) => localStorage.getItem(one), key), /"spoiled"/);
    await phone.tap("Forget it");
    assert.equal(await phone.status(), "Add two or more players.");
  }
});

test("a night and a practice that an earlier page stored go on where they were", async (t) => {
  const stored = (name) => readFileSync(new URL(`../stored/${name}`, import.meta.url), "utf8");
  const before = `for (const entry of Object.entries(${stored("coach-7.json")})) localStorage.setItem(...entry);`;
  const phone = await open(t, house(), "score", { before });
  assert.equal(await phone.status(), "Bo to roll: on 0, with 100 to go. Rolled 5 2. Tap in 2 more.");
  assert.equal((await phone.download("Download 1 round")).text, stored("night-7.csv"));
  await go(phone, "Practice");
  assert.match(await phone.status(), /^You hold .* You to roll/);
  assert.equal((await phone.texts(".figures data")).length, 4);
  await go(phone, "Advice");
  assert.equal(await phone.status(), "Keep 6 6: chance to win 30.32%.");
});

test("slow work shows that it is going on, once the tap has been answered", async (t) => {
  const phone = await open(t, house(), "advice");
  await phone.tapDice("66423");
  const shownAtOnce = await phone.page.evaluate(() => {
    document.querySelector('[aria-keyshortcuts="1"]').click();
    return [
      document.querySelectorAll(".roll button").length,
      document.querySelector("[role=status]").textContent,
    ];
  });
  assert.deepEqual(shownAtOnce, [6, "Working it out…"]);
});

test("a title and a bot's name stay text, and a bot's folder is not shown", async (t) => {
  write("all.keep", "keep all");
  const text = "</script><i>$& /* style */";
  const phone = await open(
    t,
    house(
      "dice = 2\nqualifiers = []",
      "--title",
      text,
      "<b>you</b>=best-mean",
      "you=best-mean",
      "./all.keep",
    ),
    "practice",
  );
  assert.equal(await phone.page.title(), text);
  assert.deepEqual(await phone.texts("h1, .people bdi"), [text, "<b>you</b>", "you 2", "all.keep"]);
});
