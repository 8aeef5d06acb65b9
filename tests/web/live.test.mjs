// A run that is still going, has stopped, or is graded while its pages are open.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test } from "node:test";
import { THINKING, finish, open, serve, serveTalker, start, writeExperiment } from "./support.mjs";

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
  const { page } = await open(address, { viewport: { width: 400, height: 600 } });
  const card = page.locator(".card.waiting[data-key='12']");
  const before = await card.innerText();

  await card.focus();
  await page.locator(".pager").waitFor();
  const place = await card.boundingBox();
  allow(36);
  await page.waitForFunction((text) => {
    const focused = /** @type {HTMLElement} */ (document.activeElement);

    return focused.matches(".card[data-key='12']") && focused.innerText !== text;
  }, before);
  assert.deepEqual(await card.boundingBox(), place);

  run.kill("SIGKILL");
  await page.getByText("It was killed").waitFor();
  await page.locator(".card.stopped").first().click();
  await page.getByText("The run stopped here").waitFor();
  viewer.kill("SIGKILL");
  await page.getByText("The viewer has stopped").waitFor();
  await page.close();
});

test("a game shows its moves and grades as they come", async () => {
  const { run, allow } = await startRun("live", 2);
  const ended = once(run, "exit");
  const address = await serve("magure", "view", "live.db", "--port=0");
  const { page, problems } = await open(`${address}replay?game=1`);
  const note = page.locator(".replay-note");
  const turn = () => page.locator(".replay").getAttribute("data-turn");

  await note.getByText("Waiting for talker").waitFor();
  allow(6);
  await note.locator("h3").getByText(/^Move \d+ · talker/).waitFor();
  await note.getByText("The latest decision").waitFor();
  await note.getByText("It keeps the most ways").waitFor();
  allow(Infinity);
  assert.deepEqual(await ended, [0, null]);
  await note.getByText("The game is over").waitFor();

  await once(start("magure", "review", "live.db", "--exact-from=6").stdout.resume(), "end");
  await page.getByRole("button", { name: "Mistake ›" }).waitFor();
  await page.keyboard.press("Home");
  await page.keyboard.press("m");
  await note.locator(".mistake").first().waitFor();
  const mistake = await turn();
  await page.keyboard.press("d");
  assert.match(await note.locator("h3").innerText(), /talker/);
  await page.keyboard.press("Shift+M");
  assert.equal(await turn(), mistake);

  await note.getByText("Prompt and reply").click();
  const thinking = note.locator(".thinking").first();
  assert.ok((await thinking.innerText()).startsWith(THINKING));
  await thinking.press("End");
  assert.equal(await turn(), mistake);

  await page.getByRole("link", { name: "Decisions" }).click();
  const link = page.locator(".where a").nth(40);
  const label = await link.innerText();
  await link.scrollIntoViewIfNeeded();
  const top = await page.evaluate(() => window.scrollY);
  await link.click();
  await note.getByText(`Move ${label.split(" ").at(-1)} ·`).waitFor();
  await page.goBack();
  await page.waitForFunction((wanted) => wanted > 0 && Math.abs(window.scrollY - wanted) < 1, top);
  await page.close();
  assert.deepEqual(problems, []);
});
