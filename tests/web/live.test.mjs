// A run that is still going, has stopped, or is graded while its pages are open.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test } from "node:test";
import { click, find, follow, open, pressWithShift, textOf, turnOf } from "./browser.mjs";
import { THINKING, finish, serve, serveTalker, start, writeExperiment } from "./support.mjs";

after(finish);

/**
 * Starts a run whose model answers a few times in each game, and from then on only as often as
 * `allow` lets it.
 * @param {string} name
 * @param {number} games
 */
async function startRun(name, games) {
  /** @type {((value?: unknown) => void)[]} */
  const held = [];
  const asked = Promise.withResolvers();
  let allowed = 4 * games;
  const pass = () => {
    for (; allowed > 0 && held.length > 0; allowed--) {
      held.shift()?.();
    }
  };
  const talker = await serveTalker(
    () =>
      new Promise((resolve) => {
        held.push(resolve);
        pass();
        if (held.length > 0) {
          asked.resolve(null);
        }
      }),
  );
  const players = { talker: { ...talker, concurrency: games }, bot: "greedy" };
  const experiment = writeExperiment(`${name}.yaml`, { game: "othello", games, players });
  const run = start("magure", "run", experiment, `--out=${name}.db`);

  await Promise.race([asked.promise, once(run, "exit").then(() => assert.fail("the run ended"))]);
  return {
    run,
    /** @param {number} replies */
    allow(replies) {
      allowed = replies;
      pass();
    },
  };
}

test("the list keeps its focus, and tells when the run or the viewer has gone", async () => {
  const { run, allow } = await startRun("many", 12);
  const viewer = start("magure", "view", "many.db", "--port=0");
  const address = `${await once(viewer.stdout, "data")}`.trim();
  const { page } = await open(address, { width: 400, height: 600 });
  const card = await find(page, ".card.waiting[data-key='12']");
  const before = await card.evaluate((element) => element.innerText);

  await card.focus();
  await find(page, ".pager");
  const place = await card.boundingBox();
  allow(36);
  await page.waitForFunction((text) => {
    const focused = /** @type {HTMLElement} */ (document.activeElement);

    return focused.matches(".card[data-key='12']") && focused.innerText !== text;
  }, {}, before);
  assert.deepEqual(await card.boundingBox(), place);

  run.kill("SIGKILL");
  await find(page, ".stop", "It was killed");
  await follow(page, ".card.stopped");
  await find(page, ".replay-note", "The run stopped here");
  viewer.kill("SIGKILL");
  await find(page, ".lost", "The viewer has stopped");
  await page.close();
});

test("a game shows its moves and grades as they come", async () => {
  const { run, allow } = await startRun("live", 2);
  const ended = once(run, "exit");
  const address = await serve("magure", "view", "live.db", "--port=0");
  const { page, problems } = await open(`${address}replay?game=1`);

  await find(page, ".replay-note", "Waiting for talker");
  allow(6);
  await find(page, ".replay-note h3", /^Move \d+ · talker/);
  await find(page, ".replay-note", "The latest decision");
  await find(page, ".replay-note blockquote", "It keeps the most ways");
  allow(Infinity);
  assert.deepEqual(await ended, [0, null]);
  await find(page, ".replay-note", "The game is over");

  await once(start("magure", "review", "live.db", "--exact-from=6").stdout.resume(), "end");
  await find(page, "button", "Mistake ›");
  await page.keyboard.press("Home");
  await page.keyboard.press("m");
  await find(page, ".replay-note .mistake");
  const mistake = await turnOf(page);
  await page.keyboard.press("d");
  assert.match(await textOf(page, ".replay-note h3"), /talker/);
  await pressWithShift(page, "M");
  assert.equal(await turnOf(page), mistake);

  await click(page, "summary", "Prompt and reply");
  assert.ok((await textOf(page, ".thinking")).startsWith(THINKING));
  await (await find(page, ".thinking")).press("End");
  assert.equal(await turnOf(page), mistake);

  await follow(page, "nav a", "Decisions");
  const link = await find(page, "tbody tr:nth-child(41) .where a");
  const label = await link.evaluate((element) => element.innerText);
  await link.scrollIntoView();
  const top = await page.evaluate(() => window.scrollY);
  await Promise.all([page.waitForNavigation(), link.click()]);
  await find(page, ".replay-note h3", `Move ${label.split(" ").at(-1)} ·`);
  await page.evaluate(() => history.back());
  await page.waitForFunction((wanted) => wanted > 0 && Math.abs(window.scrollY - wanted) < 1, {}, top);
  await page.close();
  assert.deepEqual(problems, []);
});
