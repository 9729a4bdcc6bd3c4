// The advice screen, against `advise --format json`.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { assertNear, browser, house, midnight, open } from "./phone.mjs";

after(() => browser.close());

const THREES = "dice = 5\nqualifiers = []\nvalues = [1, 2, 0, 4, 5, 6]\nwins = 'low'";
const CARGO =
  "dice = 5\nqualifiers = [6, 5, 4]\nin_order = true\nrolls = 3\nmust_keep = false\ntogether = true";

async function assertAdvises(phone, { flags }, question) {
  const { keeps } = JSON.parse(midnight("advise", question.split(" "), flags, "--format", "json").stdout);
  const shown = await phone.advice();
  assert.deepEqual(
    shown.map(({ keep }) => keep),
    keeps.map(({ keep }) => keep),
    question,
  );
  for (const [place, { value, loss }] of keeps.entries()) {
    assertNear(shown[place].value, value, question);
    assertNear(shown[place].loss, loss, question);
  }
}

/** Each question has the menus to set, the totals to type, and the same for `advise`. */
const QUESTIONS = {
  "": [
    [{}, [], "664231"],
    [{ "To beat": 22 }, [], "664231 --target 22"],
    [{ "To beat": "bust", "To come": 11 }, [], "555321 --target bust --after 11"],
    [{ "To beat": "none", "To come": 3 }, [], "321665 --after 3"],
    [{ Game: "race" }, [78, 95], "666532 --totals 78,95"],
    [{}, [0, 0], "654321 --totals 0,0"],
    [{ Players: 4 }, [77, 99, 40, 3], "654411 --totals 77,99,40,3"],
    [
      { Game: "match", Players: 3, "More turns": 0, "To come": 1 },
      [38, 41, 57],
      "666532 --totals 38,41,57 --turns-left 0 --after 1",
    ],
    [{ Players: 2, "More turns": 2, "To come": 0 }, [0, 21], "662211 --totals 0,21 --turns-left 2 --after 0"],
    [{ "More turns": 9, "To come": 1 }, [0, 0], "554411 --totals 0,0 --turns-left 9 --after 1"],
  ],
  "equal_turns = true\nties = 'playoff'": [
    [{ "To beat": 20, "To come": 2 }, [], "654421 --target 20 --after 2"],
    [{ Game: "race", "To come": 0 }, [85, 104], "665541 --totals 85,104 --after 0"],
    [{ "To come": 1 }, [31, 40], "665541 --totals 31,40 --after 1"],
  ],
  "stakes = 'loser-pays'\nties = 'later'\nrace_to = 40": [
    [{ "To beat": 15, "To come": 2 }, [], "654421 --target 15 --after 2"],
    [{ Game: "race" }, [20, 31], "654421 --totals 20,31"],
  ],
  "rolls = 'leader'": [
    [{ "To come": 2 }, [], "665411 --after 2"],
    [{ "To beat": 19, "Most rolls": 2 }, [], "665321 --target 19 --after 2 --cap 2"],
  ],
  [THREES]: [
    [{}, [], "33126"],
    [{ "To beat": 0, "To come": 1 }, [], "33126 --target 0 --after 1"],
    [{ Game: "match", "More turns": 1 }, [4, 9], "33126 --totals 4,9 --turns-left 1 --after 1"],
  ],
  [CARGO]: [[{ "To beat": 7 }, [], "65321 --target 7"]],
};

for (const [rules, questions] of Object.entries(QUESTIONS)) {
  test(`the advice is that of advise under ${JSON.stringify(rules)}`, async (t) => {
    const phone = await open(t, house(rules), "advice");
    for (const [menus, totals, question] of questions) {
      for (const [label, value] of Object.entries(menus)) await phone.choose(label, value);
      for (const [seat, total] of totals.entries())
        await phone.page.locator(".totals input").nth(seat).fill(String(total));
      await phone.tapDice(question.split(" ")[0]);
      await assertAdvises(phone, house(rules), question);
      await phone.tap("New turn");
    }
  });
}

test("a turn goes from six taps to its score, through a reload, and back again", async (t) => {
  const phone = await open(t, house(), "advice");
  await phone.choose("To beat", 22);
  for (const face of "664231") await phone.button(`Add a ${face}`).tap();
  assert.equal(await phone.status(), "Keep 6 6: chance to win 30.32%.");
  assert.equal(
    await phone.page.getByRole("button", { name: "Keep the 6, as advised", pressed: true }).count(),
    2,
  );
  assert.equal((await phone.advice())[1].text, "Keep  chance to win 28.51%, costs 1.81%");

  await phone.page.getByRole("button", { name: /^Keep 4 6 6 / }).tap();
  await phone.tapDice("15");
  await phone.reload();
  await phone.tapDice("2");
  await assertAdvises(phone, house(), "152 --kept 466 --target 22");
  await phone.keep("15");
  await phone.tapDice("6");
  assert.equal(await phone.status(), "You score 23.");

  await phone.tap("Undo");
  assert.equal(await phone.status(), "Tap in the last die just rolled.");
  await phone.tap("Undo");
  await phone.status();
  assert.deepEqual(await phone.texts("button.main"), ["Keep 1 5"]);
});

test("a turn can be joined in the middle, with its rolls counted", async (t) => {
  const phone = await open(t, house(CARGO), "advice");
  await phone.tap("I hold some already");
  await phone.tapDice("65");
  await phone.tap("Now the roll");
  await phone.tapDice("431");
  await assertAdvises(phone, house(CARGO), "431 --kept 65 --roll-number 2");
  await phone.keep("43");
  assert.match(await phone.status(), /^Dice are kept for their points only all together/);
  await phone.keep("3");
  assert.equal(await phone.status(), "To roll on, keep a 4 before any other die.");

  await phone.tap("New turn", "I hold some already");
  await phone.tapDice("4");
  await phone.tap("Now the roll");
  await phone.tapDice("6521");
  assert.match(await phone.status(), /^No turn can come to this roll/);
});

test("totals that cannot stand get a reason and no advice", async (t) => {
  const phone = await open(t, house(), "advice");
  await phone.choose("Game", "race");
  await phone.tapDice("664231");
  for (const [total, reason] of [
    ["100", /has won the race already/],
    ["4.5", /whole number/],
    ["-3", /whole number/],
  ]) {
    await phone.type("Their total", total);
    assert.match(await phone.status(), reason);
    assert.deepEqual(await phone.advice(), []);
  }
  await phone.choose("Game", "match");
  await phone.type("Their total", 9000);
  assert.match(await phone.status(), /no advice for those totals/);
});

test("a race too long for best play has estimates, and says so", async (t) => {
  const phone = await open(t, house("race_to = 500"), "advice");
  await phone.choose("Game", "race");
  await phone.type("Your total", 480);
  await phone.tapDice("146655");
  assert.equal(await phone.status(), "Keep all: chance to win about 100.00%. Any keep does as well.");
  assert.match((await phone.texts(".aside")).join(), /These are estimates/);
});
