import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { finish, folder, magure, open, serve, writeExperiment } from "./support.mjs";

/** @typedef {import("playwright-core").Page} Page */

const MARKUP = "</script><img src=x onerror=console.log(1)><!--";

const mock = await serve("tests/magure-mock");
const othelloExperiment = writeExperiment("othello.yaml", {
  game: "othello",
  games: 2,
  players: {
    jev: { model: "typesafe/jev-1.14.0", base_url: mock, method: "atomic" },
    haiku: { model: "anthropic/claude-haiku-5-5", base_url: mock },
    [MARKUP]: { first: "jev", then: "haiku", threshold: 1 },
  },
  tables: [[MARKUP, "jev"]],
});
magure("run", othelloExperiment, "--out", "othello.db");
magure("run", "mahjong", "cautious", "greedy", "random", "tsumogiri", "--games=8", "--out=mj.db");
const othello = await serve("magure", "view", "othello.db", "--port=0");
const mahjong = await serve("magure", "view", "mj.db", "--port=0");

after(finish);

/**
 * A test on a page, which must leave its console empty.
 * @param {string} name
 * @param {string} address
 * @param {(page: Page) => Promise<void>} check
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
function onPage(name, address, check, options) {
  test(name, async () => {
    const { page, problems } = await open(address, options);

    await check(page);
    await page.close();
    assert.deepEqual(problems, []);
  });
}

/** @param {Page} page */
function turnOf(page) {
  return page.locator(".replay").first().getAttribute("data-turn");
}

/** @param {Page} page @param {string[]} flags of magure picture */
async function assertShowsStill(page, ...flags) {
  const still = magure("picture", ...flags, "--game=1", `--turn=${await turnOf(page)}`);
  const same = await page.evaluate((svg) => {
    const stage = /** @type {Element} */ (document.querySelector(".replay svg"));
    const copy = /** @type {Element} */ (stage.cloneNode());

    copy.innerHTML = svg.split("</defs>")[1].replace("</svg>", "").replaceAll("\n", "");
    return stage.isEqualNode(copy);
  }, still);

  assert.ok(same);
}

for (const [file, origin] of [
  ["mj.db", mahjong],
  ["othello.db", othello],
]) {
  onPage(`steps through ${file} by keyboard`, `${origin}replay?game=1`, async (page) => {
    assert.equal(await turnOf(page), "1");
    for (const [key, turn] of [
      ["ArrowRight", "2"],
      ["ArrowRight", "3"],
      ["ArrowLeft", "2"],
      ["End", "end"],
      ["ArrowRight", "end"],
      ["Home", "1"],
    ]) {
      await page.keyboard.press(key);
      assert.equal(await turnOf(page), turn);
      await assertShowsStill(page, file);
    }
    await page.getByRole("slider").fill("30");
    assert.equal(await turnOf(page), "31");
    await page.keyboard.press("ArrowRight");
    assert.equal(await turnOf(page), "32");
    await assertShowsStill(page, file);
  });
}

onPage("jumps between hands, and plays by itself", `${mahjong}replay?game=1`, async (page) => {
  assert.match(`${await page.getByRole("combobox").textContent()}`, /East 1 · (\w+ wins [\d,]+|.* draw)/);
  await page.keyboard.press("Shift+ArrowRight");
  await page.getByRole("button", { name: "Back" }).click();
  assert.match(`${await turnOf(page)}`, /^\d+\.\d$/);
  await assertShowsStill(page, "mj.db");
  await page.getByRole("combobox").selectOption({ index: 0 });
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForURL(/#3$/);
  await page.keyboard.press(" ");
  assert.equal(await page.locator(".playing").count(), 0);
});

onPage("keeps a linked turn across viewpoints", `${mahjong}replay?game=1#21`, async (page) => {
  assert.equal(await turnOf(page), "21");
  await page.keyboard.press("ArrowRight");
  for (const name of ["Own hand only", "日本語"]) {
    await page.getByRole("link", { name }).click();
    await page.locator(`a[aria-current=true]:text-is("${name}")`).waitFor();
    await page.locator(".replay.ready").waitFor();
  }
  assert.ok(Number(await turnOf(page)) >= 22 && Number(await turnOf(page)) <= 25);
  await assertShowsStill(page, "mj.db", "--seat=0", "--language=ja");
  await page.waitForURL(/#seen-\d+$/);
  const turn = await turnOf(page);
  await page.reload();
  await page.locator(".replay.ready").waitFor();
  assert.equal(await turnOf(page), turn);
});

onPage("shows how a model decided, as text", `${othello}replay?game=1`, async (page) => {
  const note = page.locator(".replay-note");

  while ((await note.getByText("Handed over to haiku: jev").count()) === 0) {
    assert.notEqual(await turnOf(page), "end");
    await page.keyboard.press("ArrowRight");
  }
  assert.ok((await note.locator("h3").innerText()).includes(MARKUP));
  await note.getByText("Handed over to haiku: jev").click();
  await note.getByRole("cell", { name: /^(yes|no)$/ }).first().waitFor();
  await note.getByText("Prompt and reply").click();
  await note.getByText("to anthropic/claude-haiku-5-5").waitFor();
  await page.keyboard.press("ArrowRight");
  await note.getByText("Request 1, to typesafe/jev-1.14.0").waitFor();
  assert.equal(await page.locator("main img").count(), 0);
});

onPage("lists games by player, and the standings", mahjong, async (page) => {
  await page.getByText("1–8 of 8").waitFor();
  await page.getByLabel("Player").selectOption("random");
  await page.locator(".list .sought").first().click();
  await page.locator(".replay.ready").waitFor();
  await page.getByRole("link", { name: "Standings" }).click();
  await page.getByRole("row", { name: "tsumogiri" }).first().waitFor();
});

onPage(
  "fits a phone, in the dark",
  mahjong,
  async (page) => {
    const scheme = () => page.evaluate(() => getComputedStyle(document.body).colorScheme);

    assert.equal(await scheme(), "dark");
    await page.getByRole("button", { name: "Light or dark" }).click();
    await page.reload();
    assert.equal(await scheme(), "light");
    for (const address of [othello, `${othello}standings`, `${othello}decisions`, `${othello}replay#4`, `${mahjong}replay`]) {
      await page.goto(address);
      await page.locator(".pending").waitFor({ state: "detached" });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, address);
    }
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);

for (const [file, player] of [
  ["mj.db", "tsumogiri"],
  ["othello.db", MARKUP],
]) {
  test(`replays a highlight in the report of ${file}, from disk and with no request`, async () => {
    const path = join(folder, `${file}.html`);

    writeFileSync(path, magure("report", file, "--format=html"));
    const { page, problems, requests } = await open(pathToFileURL(path).href);
    const highlight = page.locator("details:has(.replay)").first();

    await page.getByRole("row", { name: player }).first().waitFor();
    await highlight.evaluate((details) => details.setAttribute("open", ""));
    await highlight.getByRole("button", { name: "Start" }).click();
    const first = Number(await turnOf(page));
    await page.keyboard.press("ArrowRight");
    assert.equal(await turnOf(page), `${first + 1}`);
    assert.equal(await page.locator("img").count(), 0);
    await page.close();
    assert.deepEqual(requests, [pathToFileURL(path).href]);
    assert.deepEqual(problems, []);
  });
}
