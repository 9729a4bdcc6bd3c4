// The practice screen, against `review` and the bots' own choices.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { assertNear, browser, house, midnight, open, playPractice, seeded, write } from "./phone.mjs";

after(() => browser.close());

/** The page's name for a habit, from `review`'s. */
function inProgress(lesson) {
  const verbs = { rolls: "rolling", keeps: "keeping", passes: "passing" };
  return lesson.toLowerCase().replace(/rolls|keeps|passes/, (verb) => verbs[verb]);
}

const SITTINGS = [
  { rules: "", game: "round", bots: ["Regular", "Sharp", "Planner", "Planner"], games: 6, log: "6 rounds" },
  { rules: "", game: "race", bots: [], games: 1, log: "1 race" },
  { rules: "", game: "match", bots: ["Planner"], games: 2, log: "2 matches of 3" },
  { rules: "rolls = 'leader'", game: "round", bots: ["Sharp"], games: 5, log: "5 rounds" },
  {
    rules: "stakes = 'loser-pays'\nties = 'later'\nrace_to = 40",
    game: "round",
    bots: ["Sharp"],
    games: 5,
    log: "5 rounds",
  },
  {
    rules: "dice = 2\nqualifiers = [1]\nties = 'playoff'",
    game: "match",
    bots: ["Sharp"],
    games: 6,
    log: "6 matches of 3",
  },
];

for (const { rules, game, bots, games, log } of SITTINGS) {
  test(`the summary of ${log} is that of review under ${JSON.stringify(rules)}`, async (t) => {
    const phone = await open(t, house(rules), "practice");
    const random = seeded(5);
    await phone.tap(...bots.map((bot) => `One more of ${bot}`));
    await phone.choose("Game", game);
    await phone.choose("Bots' pace", 0);
    for (let played = 0; played < games; played++) {
      await phone.tap(played === 0 ? `Start a ${game}` : `Next ${game}`);
      await playPractice(phone, (keeps) => Math.floor(random() * Math.min(keeps, 4)));
    }

    const reviewed = await phone.review(`Download ${log}`);
    assert.equal(reviewed.players.length, 2 + bots.length);
    const { par, luck, loss, result } = reviewed.players.find(({ player }) => player === "You");
    const shown = await phone.page
      .locator(".figures data")
      .evaluateAll((figures) => figures.map(({ value }) => Number(value)));
    for (const [place, figure] of [par, luck, -loss, result].entries())
      assertNear(shown[place], figure, `figure ${place}`);
    assert.ok(loss > 0);
    const { lesson } = reviewed.lessons.find(({ player }) => player === "You");
    assert.deepEqual(await phone.texts(".figures + p strong"), [inProgress(lesson)]);
  });
}

test("every kind of bot makes only keeps that it makes in the engine", async (t) => {
  write("table.csv", midnight("export", "greedy").stdout);
  write("mix.crowd", "1 greedy\n1 chase\n");
  const bots = ["veteran", "table.csv", "mix.crowd", "optimal", "casual:skill=20"];
  const phone = await open(t, house("", ...bots.map((bot, place) => `b${place}=${bot}`)), "practice");
  await phone.tap("One more of b1", "One more of b2", "One more of b3", "One more of b4");
  assert.ok(await phone.button("One more of b0").isDisabled(), "five bots fill the table");
  await phone.choose("Bots' pace", 0);
  await phone.tap("Start a round");
  await playPractice(phone, () => 0);

  const rows = (await phone.download("Download 1 round")).text.split("\n").slice(1, 6);
  for (const [place, row] of rows.entries()) {
    const [, , player, rolls, keeps, , target, toCome] = row.split(",");
    assert.equal(player, `b${place}`);
    let kept = "";
    for (const [step, keep] of keeps.split("|").entries()) {
      const position = [
        rolls.split("|")[step],
        "--after",
        toCome,
        ...(kept ? ["--kept", kept] : []),
        ...(target ? ["--target", target] : []),
      ];
      const advised = JSON.parse(
        midnight("advise", position, "--as", bots[place], "--format", "json").stdout,
      );
      assert.ok(advised.keeps.find((one) => one.keep === keep).weight > 0, `${row}: ${keep}`);
      kept += keep;
    }
  }
});

test("a bot's turn is shown move by move, waits on another screen, and can be skipped", async (t) => {
  const phone = await open(t, house(), "practice");
  await phone.page.clock.install();
  await phone.page.clock.pauseAt(Date.now() + 60000);
  await phone.tap("Start a round");
  assert.equal(await phone.status(), "Beginner to roll: 1 player to come.");
  await phone.page.clock.runFor(750);
  assert.match(await phone.status(), /^Beginner rolls( \d){6}\.$/);
  await phone.page.clock.runFor(750);
  const keeping = await phone.status();
  assert.match(keeping, /^Beginner keeps( \d)+\.$/);

  await phone.page.getByRole("link", { name: "Rules" }).dispatchEvent("click");
  await phone.page.getByText("A turn", { exact: true }).waitFor();
  await phone.page.clock.runFor(10000);
  await phone.page.goBack();
  await phone.button("Skip").waitFor();
  assert.equal(await phone.status(), keeping);
  await phone.tap("Skip");
  await phone.page.clock.runFor(300);
  assert.match(await phone.status(), /^Beginner (scores|busts).* You to roll: .* to beat, nobody to come\.$/);
});

test("a reload keeps the roll and the dice picked, an illegal keep is explained, and a turn is costed", async (t) => {
  const phone = await open(t, house(), "practice");
  await phone.choose("Bots' pace", 0);
  await phone.tap("Start a round", "Roll", "Keep…");
  assert.match(await phone.status(), /^At least one die must be kept/);
  await phone.page.locator(".roll button").first().tap();
  const before = await phone.page.locator("#dock").ariaSnapshot();
  assert.match(before, /\[pressed\]/);
  await phone.reload();
  assert.equal(await phone.page.locator("#dock").ariaSnapshot(), before);

  await phone.tap("Hint");
  const advice = await phone.advice();
  const { loss } = advice.find(({ keep }) => keep.length === 6);
  await phone.tap("All", "Keep all");
  assert.match(
    await phone.status(),
    new RegExp(`Your keeps cost ${(100 * loss).toFixed(2)} percentage points`),
  );
  assert.deepEqual(await phone.texts(".steps .loss"), [
    `Cost ${(100 * loss).toFixed(2)}%. Better: keep ${[...advice[0].keep].join(" ")}`,
  ]);

  await phone.tap("Change table", "Clear practice", "Cancel");
  assert.equal(await phone.button("Download 1 round").count(), 1);
  await phone.tap("Clear practice", "Forget them");
  assert.equal(await phone.button("Download 1 round").count(), 0);
});
