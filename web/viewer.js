// The viewer's pages: keeps them up to date, and keeps the reader's place.
/* global all, parseHtml, updateChildren, replays */
"use strict";

const POLL_MILLISECONDS = 1000;
const HASH_MILLISECONDS = 100;

/** Settles when no button is held down: a link that moved meanwhile would lose its click. */
let released = Promise.resolve();

/** @param {number} milliseconds */
function sleep(milliseconds) {
  return new Promise((resolve) => window.setTimeout(resolve, milliseconds));
}

function watchPointer() {
  let release = () => {};

  window.addEventListener("pointerdown", () => {
    release();
    released = new Promise((resolve) => (release = resolve));
  });
  for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
    window.addEventListener(type, (event) => {
      if (type !== "blur" || event.target === window) {
        window.setTimeout(release);
      }
    });
  }
}

/**
 * Hands over the fragment at the element's data-load, if it is newer than its data-version.
 * @param {HTMLElement} element
 * @param {(fragment: DocumentFragment) => void} receive
 */
async function poll(element, receive) {
  const version = element.dataset.version ?? "";
  const answer = await fetch(`${element.dataset.load}&version=${version}`)
    .then(async (response) => ({ response, html: await response.text() }))
    .catch(() => null);

  document.body.classList.toggle("offline", answer === null);
  if (answer === null) {
    return;
  }
  // An error is shown only if there is nothing better, and is asked about again.
  if (answer.response.status === 200 || (!answer.response.ok && version === "")) {
    await released;
    receive(parseHtml(answer.html));
  }
  if (answer.response.ok) {
    element.dataset.version = answer.response.headers.get("Magure-Version") ?? version;
  }
}

/**
 * Polls for good. Settles once the first answer is on the page.
 * @param {HTMLElement} element
 * @param {(fragment: DocumentFragment) => void} receive
 */
async function watch(element, receive) {
  await poll(element, receive);
  void sleep(POLL_MILLISECONDS).then(() => void watch(element, receive));
}

/**
 * If the focused link goes, the one that takes its place gets the focus.
 * @param {HTMLElement} element
 * @param {DocumentFragment} fragment
 */
function updatePart(element, fragment) {
  const place = all("a", element).findIndex((link) => link === document.activeElement);

  updateChildren(element, fragment);
  if (place >= 0 && !element.contains(document.activeElement)) {
    const links = all("a", element);

    (links[place] ?? links.at(-1))?.focus({ preventScroll: true });
  }
}

/** The page's one replay takes the keyboard, and keeps its turn in the address.
 * @param {Replay} replay */
function takeOverPage(replay) {
  let pending = 0;
  const writeAddress = () => {
    const { label, seen } = replay.frames[replay.index];

    window.clearTimeout(pending);
    history.replaceState(history.state, "", seen && seen !== "end" ? `#seen-${seen}` : `#${label}`);
  };

  replay.onShow = ({ label }) => {
    for (const link of all("a[data-keeps-turn]")) {
      /** @type {HTMLAnchorElement} */ (link).hash = label;
    }
    // Browsers ignore a page that rewrites its address as fast as a held key repeats.
    window.clearTimeout(pending);
    pending = window.setTimeout(writeAddress, HASH_MILLISECONDS);
  };
  replay.seek(location.hash.slice(1));
  window.addEventListener("hashchange", () => replay.seek(location.hash.slice(1)));
  document.addEventListener("keydown", (event) => replay.press(event));
  document.addEventListener("click", writeAddress);
}

/**
 * A browser restores the scrolling before the lists have loaded, when the page is still too short.
 * @param {Promise<unknown>} loaded
 */
async function keepPlace(loaded) {
  const key = `place ${location.pathname}${location.search}`;
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  /** @type {{top: number, link: number} | null} */
  const place = visit.type === "navigate" ? null : JSON.parse(sessionStorage.getItem(key) ?? "null");

  window.addEventListener("pagehide", () => {
    const link = all("main a").findIndex((each) => each === document.activeElement);

    sessionStorage.setItem(key, JSON.stringify({ top: window.scrollY, link }));
  });
  await loaded;
  if (place !== null) {
    all("main a")[place.link]?.focus({ preventScroll: true });
    window.scrollTo(0, place.top);
  }
}

/** A filter loads the page anew, and has the focus again there. */
function startFilters() {
  all(`form [name="${sessionStorage.getItem("filter")}"]`)[0]?.focus();
  sessionStorage.removeItem("filter");
  for (const form of document.forms) {
    form.addEventListener("change", ({ target }) => {
      sessionStorage.setItem("filter", /** @type {HTMLInputElement} */ (target).name);
      form.submit();
    });
  }
}

function startTheme() {
  const page = document.documentElement;

  page.dataset.theme =
    localStorage.getItem("theme") ??
    (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  document.querySelector("button.theme")?.addEventListener("click", () => {
    page.dataset.theme = page.dataset.theme === "dark" ? "light" : "dark";
    localStorage.setItem("theme", page.dataset.theme);
  });
}

document.addEventListener("DOMContentLoaded", () => {
  const sole = replays.find((replay) => replay.root.closest(".sole-replay"));

  startTheme();
  startFilters();
  watchPointer();
  if (sole !== undefined) {
    takeOverPage(sole);
  }
  const loading = all("[data-load]").map((element) =>
    watch(element, (fragment) =>
      element.matches(".sole-replay") ? sole?.extend(fragment) : updatePart(element, fragment),
    ),
  );
  void keepPlace(Promise.all(loading));
});
