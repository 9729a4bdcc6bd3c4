// A phone with the coach page on it, and the real binary to check the page against.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const tools = createRequire(new URL("../../.ci/js/", import.meta.url));
const { chromium } = tools("playwright-core");
const axe = tools("axe-core");

export const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const folder = mkdtempSync(join(tmpdir(), "coach-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Runs the binary, which must succeed. */
export function midnight(...words) {
  const ran = spawnSync(process.env.MIDNIGHT_SIM, words.flat().map(String), {
    cwd: folder,
    encoding: "utf8",
  });
  assert.equal(ran.status, 0, ran.stderr);
  return ran;
}

export function write(name, text) {
  writeFileSync(join(folder, name), text);
}

const houses = new Map();

/** The page for these rules, which are TOML, and the flags that give them to any command. */
export function house(rules = "", ...words) {
  const key = JSON.stringify([rules, words]);
  if (!houses.has(key)) {
    const name = `house-${houses.size}`;
    write(`${name}.toml`, rules);
    const flags = ["--rules", `${name}.toml`];
    midnight("coach", flags, "--save", `${name}.html`, words);
    houses.set(key, { flags, file: join(folder, `${name}.html`) });
  }
  return houses.get(key);
}

/** Numbers from 0 up to 1, by Park and Miller's generator. The browser runs it too. */
export function seeded(seed) {
  let state = seed * 7919 + 12345;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/**
 * Opens a screen. The test fails if the page throws, logs an error, or asks for anything.
 * `before` is a script that runs first, at every load.
 */
export async function open(test, { file }, screen, { before = "", seed = 1, ...settings } = {}) {
  const context = await browser.newContext({
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
    ...settings,
  });
  context.setDefaultTimeout(20000);
  await context.addInitScript(
    `Math.random = (${seeded})(${seed}); if (location.protocol === "file:") { ${before} }`,
  );
  const address = pathToFileURL(file).href;
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => request.url().split("#")[0] !== address && faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return Phone.at(context, `${address}#${screen}`);
}

export class Phone {
  static async at(context, address) {
    const phone = new Phone();
    phone.page = await context.newPage();
    await phone.page.goto(address);
    await phone.page.locator("nav").waitFor();
    return phone;
  }

  async reload() {
    await this.page.reload();
    await this.page.locator("nav").waitFor();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Each must be what a finger would hit. Waiting for the page to be still would take most of a test's time. */
  async tap(...names) {
    for (const name of names) {
      await this.button(name)
        .first()
        .evaluate((button) => {
          button.scrollIntoView({ block: "nearest" });
          const { x, y, width, height } = button.getBoundingClientRect();
          const isHit = button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
          if (!isHit || button.disabled) throw new Error(`cannot tap ${button.outerHTML}`);
          button.click();
        });
    }
  }

  /** As in "664231". */
  async tapDice(dice) {
    for (const face of dice) await this.tap(`Add a ${face}`);
  }

  /** Picks these dice of the roll and no others, and presses the main button. */
  async keep(dice) {
    await this.page.locator(".roll button:enabled").first().waitFor();
    await this.page.evaluate(
      (faces) => {
        const find = (more) => document.querySelector(`.roll button${more}`);
        while (find("[aria-pressed=true]")) find("[aria-pressed=true]").click();
        for (const face of faces) find(`[aria-pressed=false][aria-keyshortcuts="${face}"]`).click();
        document.querySelector("button.main").click();
      },
      [...dice],
    );
  }

  /** As in "664231:1466 52:5 6". */
  async playTurn(turn) {
    for (const step of turn.split(" ")) {
      const [roll, keep] = step.split(":");
      await this.tapDice(roll);
      if (keep !== undefined) await this.keep(keep);
    }
  }

  async choose(label, value) {
    await this.page.getByLabel(label, { exact: true }).selectOption(String(value));
  }

  async type(label, text) {
    await this.page.getByLabel(label, { exact: true }).fill(String(text));
  }

  async seat(...names) {
    for (const name of names) {
      await this.type("Name", name);
      await this.page.keyboard.press("Enter");
    }
  }

  /** Once any work is done. */
  async status() {
    await this.page.waitForFunction(() => document.querySelector(".working") === null);
    return this.page.locator("[role=status]").textContent();
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  /** Each listed keep, as `advise --format json` has it. */
  async advice() {
    await this.status();
    return this.page.locator(".keeps button").evaluateAll((buttons) =>
      buttons.map((button) => {
        const [value, loss] = [...button.querySelectorAll("data")].map((figure) => Number(figure.value));
        const keep = button.querySelector(".dice").ariaLabel?.replaceAll(" ", "") ?? "";
        return { keep, value, loss, text: button.textContent };
      }),
    );
  }

  /** Saves it where the binary runs, and gives its name and its text. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    const file = download.suggestedFilename();
    await download.saveAs(join(folder, file));
    return { file, text: readFileSync(join(folder, file), "utf8") };
  }

  /** Downloads a log, and runs the command that the page shows for it, which must have nothing to remark on. */
  async review(name) {
    const { file, text } = await this.download(name);
    const command = (await this.texts("code")).find((line) => line.includes(file)).split(" ");
    if (command.includes("--rules")) await this.download("Download the rules");
    const { stdout, stderr } = midnight(command.slice(1), "--no-report", "--format", "json");
    assert.equal(stderr, "");
    return { ...JSON.parse(stdout), text };
  }

  /** What is wrong with the screen for a thumb or a screen reader. */
  async faults() {
    await this.status();
    await this.page.evaluate(axe.source);
    return this.page.evaluate(async () => {
      const { violations } = await window.axe.run();
      const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
      for (const control of document.querySelectorAll("button, a, select, input")) {
        const { width, height, top } = control.getBoundingClientRect();
        if (Math.min(width, height) < 43.9) faults.push(`${width} by ${height}: ${control.outerHTML}`);
        if (control.closest("#dock") && top < innerHeight / 3)
          faults.push(`out of reach: ${control.outerHTML}`);
      }
      for (const box of document.querySelectorAll("html, .body, #dock, button")) {
        if (box.scrollWidth > box.clientWidth + 2) faults.push(`too wide: ${box.outerHTML.slice(0, 200)}`);
      }
      if (innerWidth > 360 || document.documentElement.scrollHeight > innerHeight)
        faults.push("the whole page scrolls");
      return faults;
    });
  }
}

/** Plays practice until a game ends. `choose` gives the place of a keep in the hint's list of so many. */
export async function playPractice(phone, choose) {
  for (;;) {
    await phone.page.waitForFunction(
      () => !/^Skip$/.test(document.querySelector("button.main:enabled")?.textContent ?? "Skip"),
    );
    const [action] = await phone.texts("button.main");
    if (action.startsWith("Next")) return;
    if (action.startsWith("Keep")) {
      await phone.tap("Hint");
      const keeps = await phone.advice();
      await phone.keep(keeps[choose(keeps.length)].keep);
    } else {
      await phone.tap(action);
    }
  }
}

export function assertNear(found, expected, what) {
  assert.ok(Math.abs(found - expected) < 1e-9, `${what}: ${found} is not ${expected}`);
}
