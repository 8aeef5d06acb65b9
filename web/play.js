// The page at which a person plays. It knows no game: the server sends each position as markup, in
// which an element's data-move is the move that a click makes. A data-declare button switches to
// data-declared-move, as for riichi. See src/human/frames.h for what else the server sends.
"use strict";

/**
 * @typedef {{ picture: string, hand: string, notes: string, pauses: boolean }} PlayFrame
 * @typedef {{ targets: string, buttons: string, hand: string }} PlayControls
 * @typedef {object} PlayState
 * @property {number} seen
 * @property {PlayFrame[]} frames
 * @property {number} question 0 unless the person is being asked
 * @property {PlayControls} [controls]
 * @property {boolean} over
 * @property {string} review empty until it is ready
 */

(() => {
  const FRAME_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 450;
  const FIRST_POLL_MS = 20;
  const SLOWEST_POLL_MS = 400;
  const IDLE_POLL_MS = 2000;
  const TYPING_MS = 1000;

  /** @param {string} id */
  const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  let question = 0;
  let declaring = false;
  let typed = "";
  let typedAt = 0;
  let wake = () => {};

  /** A move ends the wait early. @param {number} ms @returns {Promise<void>} */
  function sleep(ms) {
    return new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, ms);
    });
  }

  /** @param {string} status */
  function say(status) {
    if (document.body.dataset.status !== status) {
      document.body.dataset.status = status;
      part("status").textContent = part("status").dataset[status] ?? "";
    }
  }

  /** @param {HTMLElement} control */
  const moveOf = (control) => (declaring ? control.dataset.declaredMove : control.dataset.move);

  /** @param {HTMLElement} control */
  const isUsable = (control) => question !== 0 && ("declare" in control.dataset || !!moveOf(control));

  const controls = () =>
    /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-key]")]);

  /** @param {boolean} declares */
  function offer(declares) {
    declaring = declares;
    for (const control of controls()) {
      control.setAttribute("role", "button");
      control.setAttribute("aria-disabled", `${!isUsable(control)}`);
      control.setAttribute("tabindex", isUsable(control) ? "0" : "-1");
    }
    document.querySelector("[data-declare]")?.setAttribute("aria-pressed", `${declaring}`);
    say(declaring ? "declaring" : "asked");
  }

  /** @param {number} number @param {PlayControls} given */
  function ask(number, given) {
    question = number;
    typed = "";
    part("targets").innerHTML = given.targets;
    part("buttons").innerHTML = given.buttons;
    part("hand").innerHTML = given.hand;
    offer(false);
  }

  function stopAsking() {
    question = 0;
    part("targets").replaceChildren();
    part("buttons").replaceChildren();
    for (const tile of part("hand").querySelectorAll("button")) {
      tile.disabled = true;
    }
  }

  /** The question whose move is on its way or taken, which a slow poll may still bring. */
  let answered = 0;

  /** @param {HTMLElement} control */
  async function use(control) {
    if (!isUsable(control)) {
      return;
    }
    if ("declare" in control.dataset) {
      offer(!declaring);
      return;
    }
    const address = `move?question=${question}&action=${moveOf(control)}`;

    answered = question;
    stopAsking();
    say("waiting");
    const reply = await fetch(address, { method: "POST" }).catch(() => undefined);
    if (!reply?.ok) {
      answered = 0;
    }
    wake();
  }

  /** @param {PlayFrame} frame */
  async function show(frame) {
    part("picture").innerHTML = frame.picture;
    part("hand").innerHTML = frame.hand;
    if (frame.notes !== "") {
      part("notes").querySelector("[open]")?.removeAttribute("open");
      for (const note of document.createRange().createContextualFragment(frame.notes).children) {
        part("notes").prepend(note.cloneNode(true));
      }
      part("notes").firstElementChild?.setAttribute("open", "");
    }
    if (frame.pauses) {
      const button = part("continue");

      say("paused");
      button.hidden = false;
      button.focus({ preventScroll: true });
      await new Promise((resolve) => button.addEventListener("click", resolve, { once: true }));
      button.hidden = true;
    }
  }

  /** @param {PlayState} state */
  async function follow(state) {
    if (state.frames.length > 0 || state.question !== question) {
      stopAsking();
    }
    for (const [index, frame] of state.frames.entries()) {
      say("waiting");
      if (index > 0 && !state.frames[index - 1].pauses) {
        await sleep(FRAME_MS);
      }
      await show(frame);
    }
    part("review").innerHTML = state.review;
    if (state.controls === undefined || state.question === answered) {
      say(state.review !== "" ? "over" : state.over ? "reviewing" : "waiting");
    } else if (state.question !== question) {
      ask(state.question, state.controls);
    }
  }

  async function keepUp() {
    let query = "";

    for (let wait = FIRST_POLL_MS; document.body.dataset.status !== "over"; ) {
      /** @type {PlayState | undefined} */
      let state;

      try {
        const reply = await fetch(`state${query}`);

        state = reply.status === 204 ? undefined : await reply.json();
      } catch {
        stopAsking();
        say("offline");
      }
      if (state !== undefined) {
        query = `?seen=${state.seen}`;
        await follow(state);
      }
      wait = question !== 0 ? FIRST_POLL_MS : Math.min(1.5 * wait, SLOWEST_POLL_MS);
      await sleep(question !== 0 ? IDLE_POLL_MS : wait);
    }
  }

  /** The control that a key moves the focus to. @param {KeyboardEvent} event */
  function choose(event) {
    const usable = controls().filter((each) => isUsable(each) && each.checkVisibility());
    const at = usable.indexOf(/** @type {HTMLElement} */ (document.activeElement));

    if (event.key === "ArrowRight" || event.key === "ArrowDown") {
      return usable[(at + 1) % usable.length];
    }
    if (event.key === "ArrowLeft" || event.key === "ArrowUp") {
      return usable.at(Math.max(at, 0) - 1);
    }
    if (event.key.length > 1) {
      return undefined;
    }
    typed = (event.timeStamp - typedAt < TYPING_MS ? typed : "") + event.key.toLowerCase();
    typedAt = event.timeStamp;

    const named = usable.findLast((each) => each.dataset.key?.toLowerCase() === typed);
    const begun = usable.find((each) => each.dataset.key?.toLowerCase().startsWith(typed));
    if (begun === undefined && at >= 0) {
      usable[at].blur(); // or Enter would play a move that only begins like the one that was typed
    }
    return named ?? begun;
  }

  /** @param {Event} event @returns {HTMLElement | null} */
  const controlAt = (event) => /** @type {Element} */ (event.target).closest("[data-key]");

  document.addEventListener("click", (event) => {
    const control = controlAt(event);

    // The second half of a double click must not answer the next question.
    if (control !== null && (event.detail <= 1 || "declare" in control.dataset)) {
      use(control);
    }
  });

  document.addEventListener("keydown", (event) => {
    const control = controlAt(event);

    if (question === 0 || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    if (control !== null && (event.key === "Enter" || event.key === " ")) {
      event.preventDefault();
      typed = "";
      if (!event.repeat) {
        use(control);
      }
    } else if (event.key === "Escape") {
      offer(false);
    } else {
      const chosen = choose(event);

      if (chosen !== undefined) {
        event.preventDefault();
        chosen.focus();
      }
    }
  });

  say("waiting");
  keepUp();
})();
