// Steps through the frames that magure draws. It draws and computes nothing itself.
// The viewer loads this file and dom.js, and an HTML report holds a copy of both.
/* global part, all, parseHtml, updateChildren */
"use strict";

/**
 * @typedef {object} Frame
 * @property {string} label the turn, as a link names it
 * @property {string} [seen] the same, counting only the turns that a covered seat knows of
 * @property {(string | [number, number])[]} pieces new lines, and runs of the frame before
 * @property {string} note
 * @property {string} [chapter] only where one begins
 * @property {boolean} [decision] the seat nearest has a choice
 * @property {boolean} [mistake] and gets it wrong
 *
 * @typedef {{opening: number, frames: Frame[]}} FrameList
 */

const AUTOPLAY_MILLISECONDS = 600;
const RESULT_MILLISECONDS = 3000;
const CATCH_UP_MILLISECONDS = 2400;
const SNAP_PIXELS = 8;

/** @param {ParentNode} root @returns {FrameList} */
function readFrames(root) {
  return JSON.parse(part(root, "script", HTMLScriptElement).text);
}

/**
 * Whether the focused element has a use of its own for the key.
 * @param {KeyboardEvent} event
 */
function belongsToControl({ key, target }) {
  if (!(target instanceof Element)) {
    return false;
  }
  if (target.matches("select, textarea, input:not([type=range])")) {
    return true;
  }
  if (key === " ") {
    return target.matches("button, summary, pre, blockquote");
  }
  return key.length > 1 && target.matches("input, pre, blockquote, .options");
}

class Replay {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.stage = part(root, "svg", SVGSVGElement);
    this.note = part(root, ".replay-note", HTMLElement);
    this.course = part(root, ".replay-course", HTMLElement);
    this.slider = part(root, "input", HTMLInputElement);
    this.chapters = part(root, "select", HTMLSelectElement);
    /** @type {Frame[]} */
    this.frames = [];
    /** @type {string[][]} */
    this.drawings = [];
    /** @type {Set<string | undefined>} */
    this.unfolded = new Set();
    this.shownNote = "";
    this.index = 0;
    this.timer = 0;
    this.catchingUp = false;
    /** @type {(frame: Frame) => void} */
    this.onShow = () => {};

    const list = readFrames(root);
    this.load(list);
    this.show(list.opening);
    this.listen();
    root.classList.add("ready");
  }

  listen() {
    for (const button of all("button", this.root)) {
      button.addEventListener("click", () => this.act(button.dataset.do ?? ""));
    }
    for (const input of [this.slider, this.chapters]) {
      input.addEventListener("input", () => this.go(Number(input.value)));
    }
    this.root.addEventListener("keydown", (event) => this.press(event));
    this.course.addEventListener("click", (event) => this.pointAt(event));
    this.note.addEventListener("toggle", (event) => this.toggle(event.target), true);
  }

  /** @param {FrameList} list */
  load({ frames }) {
    const menu = document.createDocumentFragment();
    /** @type {string[]} */
    let lines = [];

    this.frames = frames;
    this.drawings = frames.map((frame) => {
      lines = frame.pieces.flatMap((piece) =>
        typeof piece === "string" ? piece : lines.slice(piece[0], piece[0] + piece[1]),
      );
      return lines;
    });
    menu.append(...frames.flatMap(({ chapter }, at) => (chapter ? new Option(chapter, `${at}`) : [])));
    updateChildren(this.chapters, menu);
    this.chapters.hidden = this.chapters.length < 2;
    this.slider.max = `${frames.length - 1}`;
    for (const what of /** @type {const} */ (["decision", "mistake"])) {
      for (const button of all(`[data-do$="${what}"]`, this.root)) {
        button.hidden = !frames.some((frame) => frame[what]);
      }
    }
  }

  /**
   * A newer replay of the same game. Whoever is at the end is shown each new frame in turn.
   * @param {ParentNode} newer
   */
  extend(newer) {
    const following = this.index === this.frames.length - 1;

    this.load(readFrames(newer));
    updateChildren(this.course, part(newer, ".replay-course", HTMLElement));
    this.show(this.index);
    if (following) {
      this.pause();
      this.catchingUp = true;
      this.play();
    }
  }

  /** @param {number} index */
  show(index) {
    const drawing = /** @type {Element} */ (this.stage.cloneNode());

    this.index = Math.max(0, Math.min(index, this.frames.length - 1));
    drawing.innerHTML = this.drawings[this.index].join("");
    updateChildren(this.stage, drawing);
    this.showNote(this.frames[this.index].note);
    this.root.dataset.turn = this.frames[this.index].label;
    this.slider.value = `${this.index}`;
    this.chapters.value = `${this.findEarlier("chapter", this.index + 1)}`;
    this.course.querySelector(".cursor")?.setAttribute("transform", `translate(${this.index})`);
    this.onShow(this.frames[this.index]);
  }

  /** @param {string} html */
  showNote(html) {
    if (html === this.shownNote) {
      return;
    }
    const focused = document.activeElement?.closest("details[data-name]")?.getAttribute("data-name");
    const hadFocus = this.note.contains(document.activeElement);

    this.shownNote = html;
    this.note.replaceChildren(parseHtml(html));
    this.stage.setAttribute("aria-label", this.note.firstChild?.textContent ?? "");
    for (const details of this.note.querySelectorAll("details")) {
      details.open = this.unfolded.has(details.dataset.name);
    }
    if (hadFocus) {
      const [same] = all(`details[data-name="${focused}"] > summary`, this.note);

      (same ?? this.root).focus({ preventScroll: true });
    }
  }

  /** @param {number} index */
  go(index) {
    this.pause();
    this.show(index);
  }

  /** A turn that has no frame here gets the next one that has. @param {string} label */
  seek(label) {
    const exact = this.frames.findIndex((frame) => [frame.label, `seen-${frame.seen}`].includes(label));
    const later = this.frames.findIndex(
      (frame) => frame.label === "end" || Number(frame.label) > Number(label),
    );

    if (exact >= 0 || Number(label) > 0) {
      this.go(exact >= 0 ? exact : later);
    }
  }

  /** A click on the graph goes to that moment, or to the worst mistake near it.
   * @param {MouseEvent} event */
  pointAt(event) {
    const graph = event.target instanceof Element ? event.target.closest(".replay-graph > svg") : null;

    if (graph !== null) {
      const { left, width } = graph.getBoundingClientRect();
      const [worst] = all(".loss", graph)
        .map((bar) => ({ bar, box: bar.getBoundingClientRect() }))
        .filter(({ box }) => Math.abs(box.left + box.width / 2 - event.clientX) < SNAP_PIXELS)
        .sort((a, b) => b.box.height - a.box.height);
      const pointed = Math.round(((event.clientX - left) / width) * (this.frames.length - 1));

      this.go(Number(worst?.bar.dataset.frame ?? pointed));
    }
  }

  play() {
    const left = this.frames.length - 1 - this.index;
    const step = Math.min(AUTOPLAY_MILLISECONDS, this.catchingUp ? CATCH_UP_MILLISECONDS / left : Infinity);

    if (left === 0) {
      this.pause();
      return;
    }
    this.root.classList.add("playing");
    this.timer = window.setTimeout(
      () => {
        this.show(this.index + 1);
        this.play();
      },
      this.frames[this.index].label.includes(".") ? RESULT_MILLISECONDS : step,
    );
  }

  pause() {
    window.clearTimeout(this.timer);
    this.catchingUp = false;
    this.root.classList.remove("playing");
  }

  /** These two give undefined if there is no such frame.
   * @param {keyof Frame} what @param {number} before */
  findEarlier(what, before = this.index) {
    return [...this.frames.keys()].findLast((at) => at < before && this.frames[at][what]);
  }

  /** @param {keyof Frame} what */
  findLater(what) {
    return [...this.frames.keys()].find((at) => at > this.index && this.frames[at][what]);
  }

  /** @param {string} action */
  act(action) {
    if (action === "play") {
      if (this.root.classList.contains("playing")) {
        this.pause();
      } else {
        this.show(this.index === this.frames.length - 1 ? 0 : this.index);
        this.play();
      }
      return;
    }
    /** @type {Record<string, number | undefined>} */
    const targets = {
      first: 0,
      back: this.index - 1,
      next: this.index + 1,
      last: Infinity,
      earlier_chapter: this.findEarlier("chapter") ?? 0,
      later_chapter: this.findLater("chapter") ?? Infinity,
      earlier_decision: this.findEarlier("decision"),
      later_decision: this.findLater("decision"),
      earlier_mistake: this.findEarlier("mistake"),
      later_mistake: this.findLater("mistake"),
    };
    this.go(targets[action] ?? this.index);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const way = event.shiftKey ? "earlier" : "later";
    /** @type {Record<string, string | undefined>} */
    const actions = {
      home: "first",
      end: "last",
      arrowleft: event.shiftKey ? "earlier_chapter" : "back",
      arrowright: event.shiftKey ? "later_chapter" : "next",
      d: `${way}_decision`,
      m: `${way}_mistake`,
      " ": "play",
    };
    const action = actions[event.key.toLowerCase()];
    const modified = event.altKey || event.ctrlKey || event.metaKey;

    if (action && !modified && !event.defaultPrevented && !belongsToControl(event)) {
      event.preventDefault();
      this.act(action);
    }
  }

  /** What is unfolded stays so from turn to turn. @param {EventTarget | null} details */
  async toggle(details) {
    if (!(details instanceof HTMLDetailsElement) || !details.isConnected) {
      return;
    }
    if (details.dataset.name) {
      this.unfolded[details.open ? "add" : "delete"](details.dataset.name);
    }
    if (details.open && details.dataset.more) {
      const body = part(details, "div", HTMLElement);

      try {
        body.innerHTML = await (await fetch(details.dataset.more)).text();
      } catch {
        body.textContent = document.querySelector(".lost")?.textContent ?? "";
      }
    }
  }
}

/** @type {Replay[]} */
const replays = [];

document.addEventListener("DOMContentLoaded", () => {
  replays.push(...all(".replay").map((root) => new Replay(root)));
});
