// Draws the README's picture of the page, as docs/coach.png:
//
//     .ci/coach tests/coach/picture.mjs

import { after, test } from "node:test";

import { browser, house, open, playPractice } from "./phone.mjs";

after(() => browser.close());

test("the three screens", async (t) => {
  const advice = await open(t, house(), "advice");
  await advice.choose("To beat", 22);
  await advice.tapDice("664231");

  const practice = await open(t, house(), "practice", { colorScheme: "dark", seed: 1 });
  await practice.choose("Bots' pace", 0);
  await practice.tap("Start a round");
  let keeps = 0;
  await playPractice(practice, () => (keeps++ === 0 ? 2 : 0));

  const score = await open(t, house(), "score");
  await score.seat("Ann", "Bo", "Cy");
  await score.tap("Start a round", "Only the score", "20", "Bust", "18", "Next round", "Tap in dice");
  await score.playTurn("664231:1466 52:5 4");
  await score.playTurn("615322:16 54");

  let pictures = "";
  for (const phone of [advice, practice, score]) {
    await phone.status();
    const png = await phone.page.screenshot();
    pictures += `<img src="data:image/png;base64,${png.toString("base64")}" style="border: 1px solid gray; border-radius: 14px">`;
  }
  const page = await browser.newPage({ viewport: { width: 1134, height: 642 } });
  await page.setContent(`<body style="margin: 0; display: flex; justify-content: space-between">${pictures}`);
  await page.screenshot({ path: "docs/coach.png", omitBackground: true });
});
