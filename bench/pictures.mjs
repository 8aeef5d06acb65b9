import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { click, find, open } from "./browser.mjs";
import { finish, folder, magure, serve } from "./support.mjs";

// The folder holds what bench/graded_files.py has made.
const [gradedFolder, mostGames = "200000"] = process.argv.slice(2);

/** @param {string} work @param {number} milliseconds */
function show(work, milliseconds) {
  console.log(`${`  ${work}`.padEnd(56)}${milliseconds.toFixed(1).padStart(10)} ms`);
}

function timeStills() {
  let stills = 0;
  let milliseconds = 0;

  magure("run", "mahjong", "cautious", "--games=8", "--seed=1", "--out=few.db");
  for (let game = 1; game <= 8; game++) {
    const started = performance.now();

    magure("picture", "few.db", `--game=${game}`, "--turn=all", `--out=${game}`);
    milliseconds += performance.now() - started;
    stills += readdirSync(join(folder, `${game}`)).length;
  }
  show("1,000 mahjong stills, written as SVG files", (1000 * milliseconds) / stills);
}

/** @param {import("puppeteer-core").Page} page @param {string} work @param {string} selector */
async function timeUntil(page, work, selector) {
  await page.waitForSelector(selector, { timeout: 120000 });
  show(work, await page.evaluate(() => performance.now()));
}

function timeAnswer() {
  const [visit] = /** @type {PerformanceResourceTiming[]} */ (
    performance.getEntriesByType("navigation")
  );

  return visit.responseEnd - visit.requestStart;
}

/** From each key press until the frame after it has been painted. */
async function timeSteps() {
  const times = [];

  for (let step = 0; step < 200; step++) {
    const started = performance.now();

    document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - started);
  }
  return times.sort((a, b) => a - b);
}

/** @param {string} file @param {string} games @param {boolean} graded */
async function timeViewer(file, games, graded) {
  const origin = await serve("magure", "view", file, "--port=0");
  const { page } = await open(origin);

  await timeUntil(page, "the first page", ".latest .card");
  show("of which until the server had answered", await page.evaluate(timeAnswer));
  await timeUntil(page, "its list by interest, the first time", ".list .card");
  await page.reload();
  await timeUntil(page, "its list by interest, again", ".list .card");
  await page.goto(`${origin}standings`);
  await timeUntil(page, "standings, the first time", "table");
  if (graded) {
    await page.goto(`${origin}decisions`);
    await timeUntil(page, "decisions, the first time", "table");
    await page.goto(`${origin}decisions?order=seconds`);
    await timeUntil(page, "decisions, in another order", "table");
  }
  await page.goto(`${origin}replay?game=${games}`);
  await timeUntil(page, "a replay's page, the first time", ".replay.ready");

  const times = await page.evaluate(timeSteps);
  show("a step, median of 200", times[100]);
  show("a step, 95th percentile", times[190]);

  writeFileSync(join(folder, "report.html"), magure("report", file, "--format=html"));
  await page.goto(`file://${join(folder, "report.html")}`);
  await timeUntil(page, "opening the HTML report", "table");
  await page.close();
}

/** A whole game, in which the person always takes the last control on offer. @param {string[]} players */
async function timePlay(...players) {
  const status = (/** @type {string[]} */ ...names) => names.map((name) => `[data-status=${name}]`).join();
  const { page } = await open(await serve("magure", "play", ...players, "--seed=1"));
  const waits = [];

  console.log(`Playing ${players.join(" against ")}`);
  await timeUntil(page, "until the first question", status("asked"));
  for (;;) {
    const started = performance.now();
    const body = await find(page, status("asked", "declaring", "paused", "reviewing", "over"));
    const now = await body.evaluate((element) => element.dataset.status);

    waits.push(performance.now() - started);
    if (now === "reviewing" || now === "over") {
      break;
    }
    await (now === "paused" ? click(page, "#continue") : page.evaluate(takeLastControl));
  }
  waits.sort((a, b) => a - b);
  show("from a move to the next question, median", waits[waits.length >> 1]);
  show("the longest", waits[waits.length - 1]);

  const ended = performance.now();
  await page.waitForSelector(status("over"), { timeout: 120000 });
  show("from the last move to the review", performance.now() - ended);
  await page.close();
}

function takeLastControl() {
  const controls = [...document.querySelectorAll('[aria-disabled="false"]')];

  controls.findLast((each) => each.checkVisibility())?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
}

try {
  timeStills();
  for (const games of ["200", "2000"]) {
    console.log(`Viewing ${games} graded mahjong games of two models and two bots`);
    await timeViewer(join(gradedFolder, `graded-${games}.db`), games, true);
  }
  console.log(`Viewing ${mostGames} mahjong games of a bot`);
  magure("run", "mahjong", "greedy", `--games=${mostGames}`, "--seed=1", "--out=many.db");
  await timeViewer("many.db", mostGames, false);
  await timePlay("othello", "search");
  await timePlay("mahjong", "expert");
} finally {
  await finish();
}
