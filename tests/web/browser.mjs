// Drives the browser that MAGURE_BROWSER names: chromium, or else firefox-esr or another Firefox.
// Either one prefers dark pages and reduced motion, since Firefox cannot be told so page by page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {import("puppeteer-core").ElementHandle<HTMLElement>} Handle */

export const PHONE = { width: 360, height: 740 };

const program = process.env.MAGURE_BROWSER ?? "chromium";
const browser = await puppeteer.launch({
  executablePath: execFileSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).trim(),
  defaultViewport: { width: 1280, height: 720 },
  ...(program.includes("firefox")
    ? {
        browser: "firefox",
        extraPrefsFirefox: { "ui.prefersReducedMotion": 1, "layout.css.prefers-color-scheme.content-override": 0 },
      }
    : {
        // Chromium's sandbox cannot start as root, as in a container.
        args: ["--force-prefers-reduced-motion", "--force-dark-mode"].concat(
          process.getuid?.() === 0 ? "--no-sandbox" : [],
        ),
      }),
});

export const closeBrowser = () => browser.close();

/**
 * A page, the other addresses that it asks for, and whatever goes wrong on it.
 * @param {string} address
 * @param {import("puppeteer-core").Viewport} [viewport]
 */
export async function open(address, viewport) {
  const page = await browser.newPage();
  /** @type {string[]} */
  const problems = [];
  /** @type {string[]} */
  const requests = [];

  if (viewport !== undefined) {
    await page.setViewport(viewport);
  }
  page.setDefaultTimeout(30000);
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(`${error}`));
  page.on("request", (request) => {
    if (request.url() !== address && !request.url().startsWith("data:")) {
      requests.push(request.url());
    }
  });
  await page.goto(address);
  return { page, problems, requests };
}

/**
 * Waits for the first visible element that matches the selector and whose text matches `text`.
 * @param {Page} page @param {string} selector @param {string | RegExp} text
 */
export async function find(page, selector, text = "") {
  const pattern = typeof text === "string" ? RegExp.escape(text) : text.source;
  const found = page.waitForFunction(
    (wanted, source) =>
      [...document.querySelectorAll(wanted)].find(
        (each) => each.checkVisibility() && new RegExp(source).test(each.textContent),
      ),
    { polling: 20 },
    selector,
    pattern,
  );

  return /** @type {Handle} */ (
    await found.catch((cause) => {
      throw new Error(`the page shows no ${selector} with "${text}"`, { cause });
    })
  );
}

/** @param {Page} page @param {string} selector @param {string | RegExp} [text] */
export async function click(page, selector, text) {
  await (await find(page, selector, text)).click();
}

/** Clicks a link, and waits for its page.
 * @param {Page} page @param {string} selector @param {string | RegExp} [text] */
export async function follow(page, selector, text) {
  await Promise.all([page.waitForNavigation(), click(page, selector, text)]);
}

/** @param {Page} page @param {string} selector */
export async function textOf(page, selector) {
  return (await find(page, selector)).evaluate((element) => element.innerText);
}

/** @param {Page} page @param {string} selector */
export function count(page, selector) {
  return page.evaluate((wanted) => document.querySelectorAll(wanted).length, selector);
}

/** @param {Page} page @param {import("puppeteer-core").KeyInput} key */
export async function pressWithShift(page, key) {
  await page.keyboard.down("Shift");
  await page.keyboard.press(key);
  await page.keyboard.up("Shift");
}

/** The turn that the first visible replay shows. @param {Page} page */
export async function turnOf(page) {
  return (await find(page, ".replay.ready")).evaluate((replay) => replay.dataset.turn);
}

/** Nothing makes the page scroll sideways. @param {Page} page */
export async function assertFits(page) {
  const excess = await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

  assert.equal(excess, 0, page.url());
}

/** The texts of visible charts that stick out of their chart or run into each other.
 * @param {Page} page @param {string} selector of the charts */
export function findCrampedTexts(page, selector) {
  return page.$$eval(selector, (charts) =>
    charts
      .filter((chart) => chart.checkVisibility())
      .flatMap((chart) => {
        const frame = chart.getBoundingClientRect();
        const texts = [...chart.querySelectorAll("text")].map((text) => {
          const { left, right, top, height } = text.getBoundingClientRect();

          // A line's box is much taller than its letters.
          return { text: text.textContent, left, right, top: top + height / 4, bottom: top + (3 * height) / 4 };
        });

        return texts.flatMap((a, index) => [
          ...(a.left < frame.left - 2 || a.right > frame.right + 2 ? [`${a.text} sticks out`] : []),
          ...texts
            .slice(0, index)
            .filter((b) => a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom && b.top < a.bottom)
            .map((b) => `${a.text} runs into ${b.text}`),
        ]);
      }),
  );
}
