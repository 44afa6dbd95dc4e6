// One tap does one thing: a form is sent once, a second tap hits nothing, and Enter never chooses between outcomes.
"use strict";

(() => {
  const SECOND_TAP_MS = 1000;
  // How long it takes to see that something new is under one's finger.
  const REACTION_MS = 500;
  // After this long without an answer, a form may be sent again. The server still handles it once.
  const PATIENCE_MS = 10000;
  const LAST_TAP = "keezen-last-tap";
  const chooseText = document.currentScript.dataset.choose;

  const isPost = (form) => form?.getAttribute("method") === "post";
  const sends = (element) => element.type === "submit" && isPost(element.form);

  /** Covers a place on the screen for a moment, whatever comes to lie there. */
  function shield({ x, y }, ms) {
    const cover = document.createElement("div");
    cover.className = "tap-shield";
    Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
    cover.addEventListener("mousedown", (event) => event.preventDefault());
    document.documentElement.append(cover);
    setTimeout(() => cover.remove(), ms);
  }

  // A browser that blocks storage throws at the mere mention of it, and then only the present page is shielded.
  function swapLastTap(tap) {
    try {
      const last = JSON.parse(sessionStorage.getItem(LAST_TAP));
      sessionStorage.setItem(LAST_TAP, JSON.stringify(tap));
      return last;
    } catch {
      return null;
    }
  }

  function shieldTapThatLedHere() {
    const tap = swapLastTap(null);
    const age = Date.now() - tap?.at;
    if (age >= 0 && age < PATIENCE_MS) shield(tap, Math.max(SECOND_TAP_MS - age, REACTION_MS));
  }
  shieldTapThatLedHere();

  document.addEventListener("click", (event) => {
    const control = event.target.closest("a[href], button");
    const isKeyboard = event.detail === 0;
    if (!control || isKeyboard) return;
    const tap = { x: event.clientX, y: event.clientY, at: Date.now() };
    if (control.href || control.type === "submit") swapLastTap(tap);
    // `data-one-tap` marks a control that a script answers by changing the page.
    if (sends(control) || control.matches("[data-one-tap]")) shield(tap, SECOND_TAP_MS);
  });

  let patience = null;

  function release() {
    clearTimeout(patience);
    patience = null;
    for (const button of document.querySelectorAll("button[aria-busy]")) button.removeAttribute("aria-busy");
  }

  // On the window, so that a page's own script has had its say.
  window.addEventListener("submit", (event) => {
    if (event.defaultPrevented || !isPost(event.target)) return;
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (patience !== null || (question && !confirm(question))) {
      event.preventDefault();
      return;
    }
    event.submitter?.setAttribute("aria-busy", "true");
    patience = setTimeout(release, PATIENCE_MS);
  });
  window.addEventListener("pageshow", (event) => event.persisted && release());
  document.addEventListener("keezen:answered", () => {
    release();
    shieldTapThatLedHere();
  });

  // A part that is typed in blind is shown once its deferred script listens, or the first keys would go astray.
  document.documentElement.classList.add("starting");
  document.addEventListener("DOMContentLoaded", () => {
    document.documentElement.classList.remove("starting");
    document.querySelector("[data-typed-blind] [autofocus]")?.focus();
  });

  // Enter presses a form's first button. That is safe if it is the only one, or is marked `data-default`.
  document.addEventListener("keydown", (event) => {
    const field = event.target;
    if (event.key !== "Enter" || event.defaultPrevented || !isPost(field.form) || field.matches("textarea")) return;
    if (event.repeat) event.preventDefault();
    const buttons = [...field.form.elements].filter(sends);
    if (sends(field) || buttons.length < 2 || "default" in buttons[0].dataset) return;
    event.preventDefault();
    field.setCustomValidity(chooseText);
    field.reportValidity();
    setTimeout(() => field.setCustomValidity(""), 2000);
    for (const type of ["input", "blur"])
      field.addEventListener(type, () => field.setCustomValidity(""), { once: true });
    document.addEventListener("pointerdown", () => field.setCustomValidity(""), { once: true });
  });

  // When a part refreshes by itself, a button that is new or has moved takes no tap until it can have been seen.
  let before = new Set();

  function whatAndWhere(button) {
    const { left, top } = button.getBoundingClientRect();
    return [button.formAction, button.name, button.value, button.textContent, left, top].join();
  }

  const buttons = () => [...document.querySelectorAll("button")].filter(sends);

  for (const type of ["htmx:beforeSwap", "keezen:beforeSwap"])
    document.addEventListener(type, () => {
      before = new Set(buttons().map(whatAndWhere));
    });
  document.addEventListener("htmx:afterSwap", () => {
    for (const button of buttons().filter((each) => !before.has(whatAndWhere(each)))) {
      button.classList.add("just-moved");
      setTimeout(() => button.classList.remove("just-moved"), REACTION_MS);
    }
  });
})();
