// The score screen, against `review`, which steps each game through the log for itself.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { browser, house, open, seeded } from "./phone.mjs";

after(() => browser.close());

async function startWithScores(t, rules, names, game = "round") {
  const phone = await open(t, house(rules), "score");
  await phone.seat(...names);
  await phone.choose("Game", game);
  await phone.tap(`Start a ${game}`, "Only the score");
  return phone;
}

async function balances(phone) {
  const names = await phone.texts(".money th");
  const amounts = await phone.texts(".money td");
  return Object.fromEntries(names.map((name, place) => [name, Number(amounts[place].replace("−", "-"))]));
}

test("a night goes from names to a log, through a playoff and a reload in the middle of a turn", async (t) => {
  const phone = await open(t, house(), "score");
  await phone.seat("Ann", "Bo", "Cy");
  await phone.type("Ante", "0,50");
  await phone.tap("Start a round");
  await phone.playTurn("664231:1466 52:5 6");
  await phone.playTurn("666231:666 51");
  await phone.reload();
  assert.equal(await phone.status(), "Bo to roll: 23 to beat, 1 player to come. Rolled 5 1. Tap in 1 more.");
  await phone.playTurn("4:145");
  await phone.tap("Only the score", "Bust");
  assert.equal(await phone.status(), "Cy busts. Playoff. Ann to roll: 1 player to come. Tap the score.");
  await phone.tap("20", "21");
  assert.equal(await phone.status(), "Bo scores 21. Bo wins the round. Bo starts next.");
  assert.deepEqual(await phone.texts(".badge"), ["wins", "out"]);
  assert.deepEqual(await phone.texts(".payments li"), ["Cy pays 0.50 to Bo.", "Ann pays 0.50 to Bo."]);

  await phone.tap("Next round", "12");
  const { text, pots } = await phone.review("Download 1 round");
  assert.equal(
    text,
    "round,seat,player,rolls,keeps,score,target,after\n" +
      "1,1,Ann,664231|52|6,1466|5|6,23,,2\n1,2,Bo,666231|514,666|145,23,23,1\n1,3,Cy,,,bust,23,0\n" +
      "1,1,Ann,,,20,,1\n1,2,Bo,,,21,20,0\n",
  );
  assert.deepEqual(
    pots.map(({ net }) => net),
    [-1, 2, -1],
  );
});

/** Two dice and one qualifier make few scores, and so many ties. */
const FEW_SCORES = "dice = 2\nqualifiers = [1]\nrace_to = 12\n";
const NIGHTS = [
  ["", "round"],
  ["ties = 'split'\nbust_pays = 2\nmidnight_pays = 3", "round"],
  ["ties = 'carry'\nbust_pays = 1\nmidnight_pays = 2", "round"],
  ["ties = 'playoff'\nbust_pays = 1\nmidnight_pays = 0\nrolls = 'leader'", "round"],
  ["ties = 'earlier'\nwins = 'low'", "round"],
  ["ties = 'earlier'\nstakes = 'loser-pays'", "round"],
  ["ties = 'split'\nstakes = 'loser-pays'", "round"],
  ["stakes = 'loser-pays'", "round"],
  ["ties = 'later'\nstakes = 'loser-pays'", "race"],
  ["equal_turns = true\nties = 'playoff'", "race"],
  ["equal_turns = true", "race"],
  ["ties = 'later'\nwins = 'low'", "match"],
  ["ties = 'playoff'", "match"],
];

for (const [rules, game] of NIGHTS) {
  test(`review follows 25 of each ${game}, and finds the same money in rounds, under ${JSON.stringify(rules)}`, async (t) => {
    const phone = await open(t, house(FEW_SCORES + rules), "score");
    await phone.seat("Ann", "Bo", "Cy");
    await phone.choose("Game", game);
    await phone.tap(`Start a ${game}`);
    await phone.page.evaluate(`window.random = (${seeded})(3)`);
    await phone.page.evaluate(() => {
      const press = (key) => document.querySelector(`[aria-keyshortcuts="${key}"]`).click();
      const isOver = () => document.querySelector("button.main")?.textContent.startsWith("Next");
      for (let played = 0; played < 25; played++) {
        if (played > 0) press("Enter");
        while (!isOver()) {
          for (const face of [window.random() < 0.7 ? 1 : 2, window.random() < 0.5 ? 5 : 6]) press(face);
          if (document.querySelector(".roll")) ["a", "Enter"].forEach(press);
        }
      }
    });

    const log = { round: "25 rounds", race: "25 races", match: "25 matches of 3" }[game];
    const reviewed = await phone.review(`Download ${log}`);
    assert.equal(reviewed.players.length, 3);
    if (game !== "round") return;
    const shown = await balances(phone);
    assert.equal(reviewed.pots.length, 3);
    for (const { player, net } of reviewed.pots) {
      assert.ok(Math.abs(shown[player] - net) < 0.011, `${player}: ${shown[player]}, ${net}`);
    }
  });
}

/** Ann, Bo and Cy roll in that order. */
const CONTESTS = [
  { rules: "ties = 'later'\nstakes = 'loser-pays'", game: "race", scores: "6 6 5 5 6", nets: [-1, 2, -1] },
  { rules: "equal_turns = true", game: "race", scores: "6 6 6 6 5 6", nets: [0.5, -1, 0.5] },
  {
    rules: "equal_turns = true\nties = 'playoff'",
    game: "race",
    scores: "6 6 6 6 5 6 3 3 Bust 1",
    nets: [-1, -1, 2],
  },
  { rules: "ties = 'later'\nwins = 'low'", game: "match", scores: "1 2 Bust 2 1 1 6 6 2", nets: [-1, 2, -1] },
  { rules: "ties = 'playoff'", game: "match", scores: "1 6 6 1 6 6 1 6 6 4 3", nets: [-1, 2, -1] },
];

for (const { rules, game, scores, nets } of CONTESTS) {
  test(`a ${game} of ${scores} is settled as ${JSON.stringify(rules)} says`, async (t) => {
    const phone = await startWithScores(t, FEW_SCORES + rules, ["Ann", "Bo", "Cy"], game);
    await phone.tap(...scores.split(" "));
    const { Ann, Bo, Cy } = await balances(phone);
    assert.deepEqual([Ann, Bo, Cy], nets);
    await phone.review(game === "race" ? "Download 1 race" : "Download 1 match of 3");
  });
}

test("every entry of a night can be undone, back to the names", async (t) => {
  const phone = await open(t, house(), "score");
  await phone.seat("Ann", "Bo");
  const entries = ["Start a round", ..."664231", "Keep the 1", "Keep 1", ..."46655", "All", "Keep all"];
  entries.push(
    ..."146662",
    "Keep the 1",
    "Keep the 4",
    "Keep 1 4",
    ..."6662",
    "All",
    "Keep the 2",
    "Keep 6 6 6",
    "3",
    "Next round",
  );
  const seen = [];
  for (const entry of entries) {
    if (!/^Keep the|^All/.test(entry)) seen.push(await phone.status());
    await phone.tap(/^\d$/.test(entry) ? `Add a ${entry}` : entry);
  }
  for (const status of seen.reverse()) {
    await phone.tap("Undo");
    assert.equal(await phone.status(), status);
  }
});

test("an earlier turn can be corrected, and what follows from it changes", async (t) => {
  const phone = await startWithScores(t, "", ["Ann", "Bo"]);
  await phone.tap("20", "18", "Next round", "15", "15", "9", "10");
  assert.deepEqual(await balances(phone), { Ann: 2, Bo: -2 });

  await phone.tap("Correct a turn", "Correct Round 1: Bo, 18", "20");
  assert.equal(await phone.status(), "Bo scores 20. Playoff. Ann to roll: 1 player to come. Tap the score.");
  await phone.tap("4", "5");
  assert.match(await phone.status(), /^Bo scores 5\. Bo wins the round/);
  assert.deepEqual(await phone.texts(".money + p"), ["Everybody is level."]);

  await phone.tap("Correct a turn", "Correct Round 2: Bo, 15", "24");
  assert.match((await phone.texts("dialog"))[0], /2 later turns of this round/);
  await phone.page.locator("dialog").getByText("Cancel").tap();
  await phone.tap("24", "Correct it");
  assert.deepEqual(await balances(phone), { Bo: 2, Ann: -2 });
  await phone.review("Download 2 rounds");

  await phone.tap("Undo");
  assert.deepEqual(await balances(phone), { Ann: 0, Bo: 0 });
  await phone.tap("Undo");
  assert.match(await phone.status(), /Playoff\. Bo to roll: 4 to beat/);
  await phone.tap("Undo", "Undo");
  assert.deepEqual(await balances(phone), { Ann: 2, Bo: -2 });
  await phone.tap("Correct a turn", "Correct Round 2, playoff: Ann, 10", "Cancel");
});

test("a correction keeps the dice being tapped in, or asks first, and Undo brings them back", async (t) => {
  const phone = await startWithScores(t, "", ["Ann", "Bo"]);
  await phone.tap("20", "18", "Next round", "Tap in dice");
  await phone.playTurn("664231:1466 5");
  const midway = await phone.status();
  await phone.tap("Correct a turn", "Correct Round 1: Bo, 18", "Only the score", "21");
  assert.equal(await phone.status(), midway);
  await phone.tap("Undo");
  assert.deepEqual([await phone.status(), await balances(phone)], [midway, { Ann: 1, Bo: -1 }]);

  await phone.tap("Correct a turn", "Correct Round 1: Bo, 18", "20");
  assert.match((await phone.texts("dialog"))[0], /drop the dice that were being tapped in/);
  await phone.tap("Correct it", "Undo");
  assert.equal(await phone.status(), midway);
});

test("at a large table the board follows the turn", async (t) => {
  const phone = await startWithScores(t, "", [..."ABCDEFGHIJKL"]);
  await phone.tap(...Array(11).fill("Bust"));
  const due = await phone.page.locator(".due").boundingBox();
  const dock = await phone.page.locator("#dock").boundingBox();
  assert.ok(due.y > 0 && due.y + due.height <= dock.y + 1);
});

test("people come and go, games change, and clearing the night asks first", async (t) => {
  const phone = await startWithScores(t, "", ["Ann", "Bo", "Cy"]);
  await phone.tap("20", "18", "Bust", "Change table", "Take Ann off the table", "Rename Bo");
  await phone.type("New name", "Bob");
  await phone.tap("Rename", "Move Cy up");
  await phone.choose("Game", "race");
  await phone.choose("Starts", "Cy");
  await phone.tap("Start a race", "24", "4", "24", "4", "24", "4", "24", "4");
  assert.match(await phone.status(), /Cy to roll: on 96, with 4 to go\./);
  await phone.tap("4", "Change table");
  await phone.seat("ANN");
  await phone.choose("Game", "match");
  await phone.choose("Rounds", 1);
  await phone.tap("Start a match", "9");
  assert.match(await phone.status(), /Ann to roll: on 0, with a total of 9 to beat\./);
  await phone.tap("9", "8");
  assert.deepEqual(await balances(phone), { Ann: 2.5, Cy: -1, Bob: -1.5 });
  for (const log of ["1 round", "1 race", "1 match of 1"]) await phone.review(`Download ${log}`);

  await phone.tap("Clear the night", "Cancel");
  assert.equal((await phone.texts(".money th")).length, 3);
  await phone.tap("Clear the night", "Clear it");
  await phone.reload();
  assert.deepEqual(await balances(phone), {});
});

test("names stay text, in the page and through the log", async (t) => {
  const names = [
    "<img src=x onerror=x()>",
    "=1+1",
    '"Q", R; S',
    "Winner",
    "# Zoë 🎲",
    "__proto__",
    "12/5",
    "-",
  ];
  const phone = await startWithScores(t, "", names);
  await phone.tap(...names.map((_, place) => String(10 + place)));
  assert.deepEqual(await phone.texts(".board bdi"), names);
  const { text, pots } = await phone.review("Download 1 round");
  assert.deepEqual(
    pots.map(({ player }) => player),
    names,
  );
  assert.match(text, /^\ufeffround,.*\n.*\n1,2,'=1\+1,/);

  await phone.tap("Change table");
  for (const twin of [" winner ", "Ｗinner", "#ZOE\u0308🎲", "'=1+1"]) {
    await phone.seat(twin);
    assert.match(await phone.status(), /^There is a player called .* already/);
  }
});

test("a first seat's score is given with its rolls, where those cap the others", async (t) => {
  const phone = await startWithScores(t, "rolls = 'leader'", ["Ann", "Bo"]);
  await phone.choose("Rolls taken", 2);
  await phone.tap("20", "Tap in dice");
  assert.match(await phone.status(), /Bo to roll: 20 to beat, nobody to come, at most 2 rolls\./);
  await phone.playTurn("664231:1466 52");
  assert.match(await phone.status(), /^Bo scores 19\. Ann wins the round\./);
  assert.match((await phone.review("Download 1 round")).text, /\n1,2,Bo,664231\|52,1466\|25,19,20,0,2\n/);
});
