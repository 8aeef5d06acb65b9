import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, assertFits, click, count, find, follow, open, pressWithShift, textOf, turnOf } from "./browser.mjs";
import { finish, folder, magure, serve, serveTalker, start, writeExperiment } from "./support.mjs";

/** @typedef {import("puppeteer-core").Page} Page */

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
 * @param {import("puppeteer-core").Viewport} [viewport]
 */
function onPage(name, address, check, viewport) {
  test(name, async () => {
    const { page, problems } = await open(address, viewport);

    await check(page);
    await page.close();
    assert.deepEqual(problems, []);
  });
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
    for (const [key, turn] of /** @type {const} */ ([
      ["ArrowRight", "2"],
      ["ArrowRight", "3"],
      ["ArrowLeft", "2"],
      ["End", "end"],
      ["ArrowRight", "end"],
      ["Home", "1"],
    ])) {
      await page.keyboard.press(key);
      assert.equal(await turnOf(page), turn);
      await assertShowsStill(page, file);
    }
    await page.focus("input[type=range]");
    await page.$eval("input[type=range]", (slider) => {
      slider.value = "30";
      slider.dispatchEvent(new Event("input"));
    });
    assert.equal(await turnOf(page), "31");
    await page.keyboard.press("ArrowRight");
    assert.equal(await turnOf(page), "32");
    await assertShowsStill(page, file);
  });
}

onPage("jumps between hands, and plays by itself", `${mahjong}replay?game=1`, async (page) => {
  await find(page, ".replay select", /East 1 · (\w+ wins [\d,]+|.* draw)/);
  await pressWithShift(page, "ArrowRight");
  await click(page, "[data-do=back]");
  assert.match(`${await turnOf(page)}`, /^\d+\.\d$/);
  await assertShowsStill(page, "mj.db");
  await page.select(".replay select", "0");

  const button = await find(page, "[data-do=play]");
  const icon = () => button.$eval("svg", (svg) => svg.getBBox().width);
  const stopped = await icon();
  await button.click();
  await page.waitForFunction(() => Number(location.hash.slice(1)) >= 3);
  assert.notEqual(await icon(), stopped);
  await page.keyboard.press(" ");
  assert.equal(await count(page, ".playing"), 0);
});

onPage("keeps a linked turn across viewpoints", `${mahjong}replay?game=1#21`, async (page) => {
  assert.equal(await turnOf(page), "21");
  await page.keyboard.press("ArrowRight");
  for (const name of ["Own hand only", "JA"]) {
    await follow(page, ".switch a", name);
    await find(page, "a[aria-current=true]", name);
  }
  assert.ok(Number(await turnOf(page)) >= 22 && Number(await turnOf(page)) <= 25);
  await assertShowsStill(page, "mj.db", "--seat=0", "--language=ja");
  await page.waitForFunction(() => /^#seen-\d+$/.test(location.hash));
  const turn = await turnOf(page);
  await page.reload();
  assert.equal(await turnOf(page), turn);
});

onPage("shows how a model decided, as text", `${othello}replay?game=1`, async (page) => {
  while (!(await textOf(page, ".replay-note")).includes("Handed over to haiku: jev")) {
    assert.notEqual(await turnOf(page), "end");
    await page.keyboard.press("ArrowRight");
  }
  assert.ok((await textOf(page, ".replay-note h3")).includes(MARKUP));
  await click(page, "summary", "Handed over to haiku: jev");
  await find(page, ".replay-note td", /^(yes|no)$/);
  await click(page, "summary", "Prompt and reply");
  await find(page, ".replay-note", "to anthropic/claude-haiku-5-5");
  await page.keyboard.press("ArrowRight");
  await find(page, ".replay-note", "Request 1, to typesafe/jev-1.14.0");
  assert.equal(await count(page, "main img"), 0);
});

onPage("lists games by player, and the standings", mahjong, async (page) => {
  await find(page, ".pager", "1–8 of 8");
  await Promise.all([page.waitForNavigation(), page.select("select[name=player]", "random")]);
  await follow(page, ".list .sought", "random");
  await find(page, ".replay.ready");
  await follow(page, "nav a", "Standings");
  await find(page, "tr", "tsumogiri");
});

onPage(
  "fits a phone, in the dark",
  mahjong,
  async (page) => {
    const scheme = () => page.evaluate(() => getComputedStyle(document.body).colorScheme);

    assert.equal(await scheme(), "dark");
    await click(page, "button.theme");
    await page.reload();
    assert.equal(await scheme(), "light");
    for (const address of [othello, `${othello}standings`, `${othello}decisions`, `${othello}replay#4`, `${mahjong}replay`]) {
      await page.goto(address);
      await page.waitForSelector(".pending", { hidden: true });
      await assertFits(page);
    }
  },
  PHONE,
);

test("long reasons and thinking fit a phone", async () => {
  const players = { "a-model-with-a-very-long-name-2027-01-01-preview": await serveTalker(), bot: "greedy" };
  const file = writeExperiment("talker.yaml", { game: "othello", games: 2, players });

  await once(start("magure", "run", file, "--out=talker.db").stdout.resume(), "end");
  const address = await serve("magure", "view", "talker.db", "--port=0");
  const { page, problems } = await open(`${address}decisions`, PHONE);

  await find(page, ".reason", "It keeps the most ways");
  await assertFits(page);
  await follow(page, "tr:has(.reason p) .where a");
  await find(page, "blockquote", "stay flexible than defend");
  await click(page, "summary", "Prompt and reply");
  const thinking = await (await find(page, ".thinking")).boundingBox();
  assert.ok(thinking !== null && thinking.height < PHONE.height / 2);
  await assertFits(page);
  await page.close();
  assert.deepEqual(problems, []);
});

for (const [file, player] of [
  ["mj.db", "tsumogiri"],
  ["othello.db", MARKUP],
]) {
  test(`replays a highlight in the report of ${file}, from disk and with no request`, async () => {
    const path = join(folder, `${file}.html`);

    writeFileSync(path, magure("report", file, "--format=html"));
    const { page, problems, requests } = await open(pathToFileURL(path).href);

    await find(page, "tr", player);
    await click(page, "[data-do=first]");
    const first = Number(await turnOf(page));
    await page.keyboard.press("ArrowRight");
    assert.equal(await turnOf(page), `${first + 1}`);
    assert.equal(await count(page, "img"), 0);
    await page.close();
    assert.deepEqual(requests, []);
    assert.deepEqual(problems, []);
  });
}
