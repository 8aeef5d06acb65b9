// A whole game of each kind, played through the page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { finish, open, serve, writeExperiment } from "./support.mjs";

/** @typedef {import("playwright-core").Page} Page */

const MARKUP = "<img src=x onerror=console.log(1)>";
const USABLE = '[aria-disabled="false"]:visible';
const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };
const mock = await serve("tests/magure-mock");
const model = { model: "anthropic/claude-haiku-5-5", base_url: mock };

after(finish);

/** Waits until there is something to do, and returns the page's status. @param {Page} page */
async function nextStatus(page) {
  const ready = ["asked", "paused", "over"].map((status) => `[data-status="${status}"]`).join();

  return page.locator(ready).getAttribute("data-status", { timeout: 180000 });
}

/** @param {Page} page */
async function assertFits(page) {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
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
  assert.equal(await first.page.locator(USABLE).count(), 4);
  await first.page.keyboard.type("f5");
  assert.equal(await first.page.locator(":focus").getAttribute("aria-label"), "f5");
  await first.page.keyboard.press("Enter");
  await nextStatus(first.page);

  const position = await first.page.locator("#picture").innerHTML();
  await first.page.close();

  const { page, problems } = await open(address, { reducedMotion: "reduce" });
  await nextStatus(page);
  assert.equal(await page.locator("#picture").innerHTML(), position);
  for (let move = 0; (await nextStatus(page)) !== "over"; move++) {
    assert.equal(await page.locator("#notes li").count(), 0);
    if (move % 2 === 0) {
      await page.locator(USABLE).first().click();
    } else {
      await page.keyboard.press("ArrowLeft");
      await page.keyboard.press("Enter");
    }
  }
  assert.ok((await page.locator("#notes li").first().innerText()).startsWith(MARKUP));
  await page.locator("#review td a").first().click();
  await page.locator(".replay-note .grade").waitFor();
  await page.close();
  assert.deepEqual([...first.problems, ...problems], []);
});

/** Calls nothing, wins and declares when it can, and else lets go of its least connected tile.
 * @param {Page} page @param {Set<string>} used */
async function playMahjongMove(page, used) {
  const keys = await page.locator(USABLE).evaluateAll((all) => all.map((each) => each.dataset.key ?? ""));
  const button = ["ron", "tsumo", "riichi", "pass"].find((key) => keys.includes(key));

  if (button !== undefined) {
    used.add(button);
    await page.locator(`[data-key="${button}"]`).tap();
    if (button === "riichi") {
      await page.locator(`#hand ${USABLE}`).first().tap();
    }
    return;
  }
  const tiles = keys.filter((key) => !key.includes(" ") && key !== "abort");
  const rank = (/** @type {string} */ tile) => parseInt(tile) || 5;
  const isSuited = (/** @type {string} */ tile) => /^\d[mps]/.test(tile);
  const links = tiles.map((tile) =>
    tiles.reduce((sum, other) => {
      const suited = isSuited(tile) && isSuited(other) && tile[1] === other[1];

      return sum + (tile === other ? 3 : suited ? Math.max(0, 3 - Math.abs(rank(tile) - rank(other))) : 0);
    }, isSuited(tile) ? 0.5 : 0),
  );
  await page.locator(`#hand ${USABLE}`).nth(links.indexOf(Math.min(...links))).tap();
}

test("mahjong is played by touch on a phone", async () => {
  const file = writeExperiment("mahjong.yaml", {
    game: "mahjong",
    length: "east",
    players: { me: "human", haiku: model, tsumogiri: "tsumogiri" },
  });
  const address = await serve("magure", "play", file, "--seed=3");
  const { page, problems } = await open(address, { ...PHONE, reducedMotion: "reduce" });
  const used = new Set();
  let results = 0;

  await nextStatus(page);
  const tile = await page.locator("#hand button").last().boundingBox();
  assert.ok(tile !== null && tile.width >= 44 && tile.y + tile.height <= PHONE.viewport.height);

  for (let status; (status = await nextStatus(page)) !== "over"; ) {
    if (status === "paused") {
      assert.equal(await page.locator("#notes details").count(), ++results);
      assert.ok((await page.locator("#notes [open] li").count()) > 0);
      await assertFits(page);
      await page.locator("#continue").tap();
    } else {
      await playMahjongMove(page, used);
    }
  }
  assert.ok(results >= 2);
  assert.ok(used.has("pass") && used.has("riichi") && (used.has("ron") || used.has("tsumo")));
  assert.match(await page.locator("#review").innerText(), /by luck and .* by play/);
  await assertFits(page);
  await page.close();
  assert.deepEqual(problems, []);
});
