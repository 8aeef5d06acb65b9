import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { finish, folder, magure, open, serve, writeExperiment } from "./support.mjs";

const MARKUP = "</script><img src=x onerror=console.log(1)><!--";

const mock = await serve("tests/magure-mock");
const experiment = writeExperiment("othello.yaml", {
  game: "othello",
  games: 10,
  players: { [MARKUP]: { model: "typesafe/jev-1.14.0", base_url: mock }, bot: { bot: "random" } },
});
magure("run", experiment, "--out=othello.db");
magure("run", "mahjong", "cautious", "greedy", "--games=300", "--out=mahjong.db");

after(finish);

/**
 * A test on a report opened from disk, which must ask for nothing else and leave its console empty.
 * @param {string} name
 * @param {string[]} words of magure report
 * @param {(page: import("playwright-core").Page, html: string) => Promise<void>} check
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
function onReport(name, words, check, options) {
  test(name, async () => {
    const html = magure("report", ...words, "--format=html");
    const path = join(folder, "report.html");

    writeFileSync(path, html);
    const address = pathToFileURL(path).href;
    const { page, problems, requests } = await open(address, { offline: true, ...options });

    await check(page, html);
    await page.close();
    assert.deepEqual(problems, []);
    assert.deepEqual(requests, [address]);
  });
}

/** @param {import("playwright-core").Page} page */
function chartsOn(page) {
  return page.locator("figure[data-chart]").evaluateAll((all) => all.map((one) => one.dataset.chart));
}

onReport("300 games: verdicts, charts and replays", ["mahjong.db"], async (page, html) => {
  assert.ok(Buffer.byteLength(html) < 5e6);
  assert.equal(await page.locator("h2").first().textContent(), "Ranking");
  assert.deepEqual(await chartsOn(page), [
    "ranking", "verdicts", "results", "convergence", "narrowing", "measures", "outcomes", "hands",
  ]);

  assert.ok(await page.locator("[data-chart='outcomes']").isHidden());
  await page.getByRole("heading", { name: "Placements" }).click();
  assert.ok(await page.locator("[data-chart='outcomes']").isVisible());

  const highlight = page.locator("[data-tag='highlight-comeback']").last();
  const replay = highlight.locator(".replay");
  await highlight.locator("summary").first().click();
  const opening = await replay.getAttribute("data-turn");
  await replay.locator("[data-do='back']").click();
  assert.notEqual(await replay.getAttribute("data-turn"), opening);
});

onReport("a model's name stays text", ["othello.db"], async (page) => {
  const charts = await chartsOn(page);

  assert.ok(["cost", "time", "position_bias"].every((chart) => charts.includes(chart)));
  assert.ok((await page.locator("[data-tag] p").first().textContent())?.includes(MARKUP));
  assert.equal(await page.locator("img").count(), 0);
});

onReport(
  "Japanese on a dark phone",
  ["mahjong.db", "--language=ja"],
  async (page) => {
    const ink = await page.evaluate(() => getComputedStyle(document.body).color);

    assert.equal(ink, "rgb(255, 255, 255)");
    assert.equal(await page.locator("h2").first().textContent(), "順位");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.ok(await page.locator("figure .narrow").first().isVisible());
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);
