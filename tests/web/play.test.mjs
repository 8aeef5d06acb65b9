// A whole game of each kind, played through the page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, assertFits, click, count, find, follow, open, textOf } from "./browser.mjs";
import { finish, serve, serveTalker, writeExperiment } from "./support.mjs";

/** @typedef {import("puppeteer-core").Page} Page */

const MARKUP = "<img src=x onerror=console.log(1)>";
const USABLE = '[aria-disabled="false"]';
const model = await serveTalker();

after(finish);

/** Waits until there is something to do, and returns the page's status. @param {Page} page */
async function nextStatus(page) {
  const ready = ["asked", "paused", "over"].map((status) => `[data-status="${status}"]`).join();

  page.setDefaultTimeout(180000); // the review runs at the lowest priority
  return (await find(page, ready)).evaluate((body) => body.dataset.status);
}

/** The names of the moves on offer. @param {Page} page @param {string} within */
function movesIn(page, within) {
  return page.$$eval(`${within} ${USABLE}`, (all) => all.map((each) => each.getAttribute("data-key") ?? ""));
}

/** @param {Page} page @param {string} selector */
async function tap(page, selector) {
  await (await find(page, selector)).tap();
}

test("Othello is played by mouse and keys, and goes on in a new tab", async () => {
  const file = writeExperiment("othello.yaml", {
    game: "othello",
    openings: "none",
    players: { me: "human", [MARKUP]: model },
  });
  const address = await serve("magure", "play", file, "--seed=1");
  const first = await open(address);

  await nextStatus(first.page);
  assert.equal(await count(first.page, USABLE), 4);
  await first.page.keyboard.type("f5");
  assert.equal(await first.page.evaluate(() => document.activeElement?.ariaLabel), "f5");
  await first.page.keyboard.press("Enter");
  await nextStatus(first.page);

  const position = await first.page.$eval("#picture", (picture) => picture.innerHTML);
  await first.page.close();

  const { page, problems } = await open(address);
  await nextStatus(page);
  assert.equal(await page.$eval("#picture", (picture) => picture.innerHTML), position);
  for (let move = 0; (await nextStatus(page)) !== "over"; move++) {
    assert.equal(await count(page, "#notes li"), 0);
    if (move % 2 === 0) {
      await click(page, USABLE);
    } else {
      await page.keyboard.press("ArrowLeft");
      await page.keyboard.press("Enter");
    }
  }
  assert.ok((await textOf(page, "#notes li")).startsWith(MARKUP));
  await follow(page, "#review td a");
  await find(page, ".replay-note .grade");
  await page.close();
  assert.deepEqual([...first.problems, ...problems], []);
});

/** Calls nothing, wins and declares when it can, and else lets go of its least connected tile.
 * @param {Page} page @param {Set<string>} used */
async function playMahjongMove(page, used) {
  const keys = await movesIn(page, "#buttons");
  const button = ["ron", "tsumo", "riichi", "pass"].find((key) => keys.includes(key));

  if (button !== undefined) {
    used.add(button);
    await tap(page, `[data-key="${button}"]`);
    if (button === "riichi") {
      await tap(page, `[data-status=declaring] #hand ${USABLE}`);
    }
    return;
  }
  const tiles = await movesIn(page, "#hand");
  const rank = (/** @type {string} */ tile) => parseInt(tile) || 5;
  const isSuited = (/** @type {string} */ tile) => /^\d[mps]/.test(tile);
  const links = tiles.map((tile) =>
    tiles.reduce((sum, other) => {
      const suited = isSuited(tile) && isSuited(other) && tile[1] === other[1];

      return sum + (tile === other ? 3 : suited ? Math.max(0, 3 - Math.abs(rank(tile) - rank(other))) : 0);
    }, isSuited(tile) ? 0.5 : 0),
  );
  await tap(page, `#hand ${USABLE}[data-key="${tiles[links.indexOf(Math.min(...links))]}"]`);
}

test("mahjong is played by touch on a phone", async () => {
  const file = writeExperiment("mahjong.yaml", {
    game: "mahjong",
    length: "east",
    players: { me: "human", talker: model, tsumogiri: "tsumogiri" },
  });
  const address = await serve("magure", "play", file, "--seed=3");
  const { page, problems } = await open(address, { ...PHONE, hasTouch: true });
  const used = new Set();
  let results = 0;

  await nextStatus(page);
  const tile = await (await find(page, "#hand button:last-child")).boundingBox();
  assert.ok(tile !== null && tile.width >= 44 && tile.y + tile.height <= PHONE.height);

  for (let status; (status = await nextStatus(page)) !== "over"; ) {
    if (status === "paused") {
      assert.equal(await count(page, "#notes details"), ++results);
      assert.ok((await count(page, "#notes [open] li")) > 0);
      await assertFits(page);
      await tap(page, "#continue");
    } else {
      await playMahjongMove(page, used);
    }
  }
  assert.ok(results >= 2);
  assert.ok(used.has("pass") && used.has("riichi") && (used.has("ron") || used.has("tsumo")));
  assert.match(await textOf(page, "#review"), /by luck and .* by play/);
  await assertFits(page);
  await page.close();
  assert.deepEqual(problems, []);
});

test("chi, pon and kan are buttons, and each lays its tiles down", async () => {
  const { page, problems } = await open(await serve("magure", "play", "mahjong", "tsumogiri", "--seed=18"));
  const missing = new Set(["kan", "pon", "chi"]);
  /** @param {string} move */
  const kindOf = (move) => /kan|pon|chi/.exec(move)?.[0] ?? "";

  for (let status; missing.size > 0 && (status = await nextStatus(page)) !== "over"; ) {
    const moves = await movesIn(page, "#buttons");
    const call = moves.find((move) => missing.has(kindOf(move)));
    const before = await count(page, "#hand button");

    if (call === undefined) {
      await click(page, status === "paused" ? "#continue" : moves.includes("pass") ? "[data-key=pass]" : `#targets ${USABLE}:last-child`);
      continue;
    }
    assert.equal(await count(page, `[data-key="${call}"] svg`), kindOf(call) === "kan" ? 4 : 3);
    await click(page, `[data-key="${call}"]`);
    assert.equal(await nextStatus(page), "asked");
    // This deal's kan adds one tile to a pon, and draws another in its place.
    assert.equal(await count(page, "#hand button"), before - (kindOf(call) === "kan" ? 0 : 2));
    assert.ok((await movesIn(page, "#targets")).length > 0);
    missing.delete(kindOf(call));
  }
  assert.deepEqual([...missing], []);
  await page.close();
  assert.deepEqual(problems, []);
});
