import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, assertFits, click, count, find, findCrampedTexts, open, textOf } from "./browser.mjs";
import { finish, folder, magure, serve, writeExperiment } from "./support.mjs";

const MARKUP = "</script><img src=x onerror=console.log(1)><!--";

const mock = await serve("tests/magure-mock");
const experiment = writeExperiment("othello.yaml", {
  game: "othello",
  games: 10,
  players: { [MARKUP]: { model: "typesafe/jev-1.14.0", base_url: mock }, bot: { bot: "random" } },
});
magure("run", experiment, "--out=othello.db");
magure("run", "mahjong", "cautious", "greedy", "--games=300", "--out=mahjong.db");

const names = Array.from({ length: 12 }, (_, i) => `${["openai/gpt-6-mammoth", "ANTHROPIC/CLAUDE-WWW", "qwen"][i % 3]}-20270${i}-medium`);
const players = names.map((name, i) => [
  name,
  { model: "typesafe/jev-1.14.0", base_url: mock, price: { input: 1 + (i >> 1) / 4, output: 1 } },
]);
const twelve = { game: "othello", games: 4, field: "greedy", players: Object.fromEntries(players) };
magure("run", writeExperiment("twelve.yaml", twelve), "--out=twelve.db");

after(finish);

/**
 * A test on a report opened from disk, which must ask for nothing else and leave its console empty.
 * @param {string} name
 * @param {string[]} words of magure report
 * @param {(page: import("puppeteer-core").Page, html: string) => Promise<void>} check
 * @param {import("puppeteer-core").Viewport} [viewport]
 */
function onReport(name, words, check, viewport) {
  test(name, async () => {
    const html = magure("report", ...words, "--format=html");
    const path = join(folder, "report.html");

    writeFileSync(path, html);
    const { page, problems, requests } = await open(pathToFileURL(path).href, viewport);

    await check(page, html);
    await page.close();
    assert.deepEqual(problems, []);
    assert.deepEqual(requests, []);
  });
}

/** @param {import("puppeteer-core").Page} page */
function chartsOn(page) {
  return page.$$eval("figure[data-chart]", (all) => all.map((one) => one.dataset.chart));
}

onReport("300 games: verdicts, charts and replays", ["mahjong.db"], async (page, html) => {
  assert.ok(Buffer.byteLength(html) < 5e6);
  assert.equal(await textOf(page, "h2"), "Ranking");
  assert.deepEqual(await chartsOn(page), [
    "ranking", "verdicts", "results", "convergence", "narrowing", "measures", "outcomes", "hands",
  ]);

  assert.ok(!(await page.$eval("[data-chart='outcomes']", (chart) => chart.checkVisibility())));
  await click(page, "h2", "Placements");
  await find(page, "[data-chart='outcomes']");

  const details = await find(page, "[data-tag='highlight-comeback'] details:not([open])");
  const turn = () => details.$eval(".replay", (replay) => replay.getAttribute("data-turn"));
  await (await details.$("summary"))?.click();
  const opening = await turn();
  await (await details.$("[data-do='back']"))?.click();
  assert.notEqual(await turn(), opening);
});

onReport("a model's name stays text", ["othello.db"], async (page) => {
  const charts = await chartsOn(page);

  assert.ok(["cost", "time", "position_bias"].every((chart) => charts.includes(chart)));
  assert.ok((await textOf(page, "h1 + p")).includes(MARKUP));
  assert.equal(await count(page, "img"), 0);
});

onReport(
  "Japanese on a dark phone",
  ["mahjong.db", "--language=ja"],
  async (page) => {
    const ink = await page.evaluate(() => getComputedStyle(document.body).color);

    assert.match(ink, /^rgb\(25\d, 25\d, 25\d\)$/);
    assert.equal(await textOf(page, "h2"), "順位");
    await assertFits(page);
    await find(page, "figure .narrow");
  },
  PHONE,
);

for (const viewport of [undefined, PHONE]) {
  onReport(
    `twelve long names fit every chart on ${viewport ? "a phone" : "a desktop"}`,
    ["twelve.db"],
    async (page) => {
      await page.$$eval("details.fold", (folds) => folds.forEach((fold) => (fold.open = true)));
      assert.ok((await chartsOn(page)).includes("cost"));
      assert.deepEqual(await findCrampedTexts(page, "figure[data-chart] svg"), []);
      await assertFits(page);
    },
    viewport,
  );
}
