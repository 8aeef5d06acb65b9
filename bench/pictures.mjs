import { readdirSync } from "node:fs";
import { join } from "node:path";
import { open } from "./browser.mjs";
import { finish, folder, magure, serve } from "./support.mjs";

const games = process.argv[2] ?? "1000000";

/** @param {string} work @param {number} milliseconds */
function show(work, milliseconds) {
  console.log(`${work.padEnd(56)}${milliseconds.toFixed(1).padStart(10)} ms`);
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

async function timeViewer() {
  magure("run", "mahjong", "greedy", `--games=${games}`, "--seed=1", "--out=many.db");

  const origin = await serve("magure", "view", "many.db", "--port=0");
  const { page } = await open(origin);

  await timeUntil(page, `first page of ${games} games`, ".latest .card");
  show("of which until the server had answered", await page.evaluate(timeAnswer));
  await timeUntil(page, "its list by interest, the first time", ".list .card");
  await page.reload();
  await timeUntil(page, "its list by interest, again", ".list .card");
  await page.goto(`${origin}standings`);
  await timeUntil(page, "standings, the first time", "table");
  await page.goto(`${origin}replay?game=${games}`);
  await timeUntil(page, "a replay's page", ".replay.ready");

  const times = await page.evaluate(timeSteps);
  show("a step, median of 200", times[100]);
  show("a step, 95th percentile", times[190]);
}

try {
  timeStills();
  await timeViewer();
} finally {
  await finish();
}
