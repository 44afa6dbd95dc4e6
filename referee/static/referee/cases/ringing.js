// Sounds and vibrates when a table calls the referee, and again until somebody is on the way.
"use strict";

(() => {
  const AGAIN_MS = 30_000;
  const ASK_HIDDEN_MS = 10_000;
  const MUTED = "keezen-calls-muted";
  const address = document.currentScript.dataset.calling;
  const button = document.getElementById("sound");
  const callsIn = (page) => [...page.querySelectorAll("[data-call]")].map((call) => call.dataset.call);
  const canSound = () => !isMuted && KeezenSound.isAwake();
  const heard = new Set(callsIn(document));
  let isMuted = withStorage((storage) => storage.getItem(MUTED) !== null);
  let callsWhileHidden = [];
  let again = setTimeout(ring, AGAIN_MS);

  const chime = () => KeezenSound.beep(660, 880, 660, 880);

  // A browser that blocks storage throws at the mere mention of it, and then muting holds for this page only.
  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return false;
    }
  }

  function ring() {
    clearTimeout(again);
    again = setTimeout(ring, AGAIN_MS);
    if ((document.hidden ? callsWhileHidden : callsIn(document)).length === 0) return;
    navigator.vibrate?.([300, 150, 300, 150, 300]);
    // Beeps that the browser held back would all sound at the next tap.
    if (canSound()) chime();
  }

  function showState() {
    if (button) button.textContent = canSound() ? button.dataset.on : button.dataset.off;
  }

  function wake() {
    if (!isMuted) KeezenSound.wake()?.addEventListener("statechange", showState);
    showState();
  }

  function hear(calls) {
    const known = heard.size;
    for (const call of calls) heard.add(call);
    if (heard.size > known) ring();
  }
  document.addEventListener("htmx:afterSwap", () => hear(callsIn(document)));

  // A hidden page, such as a tab behind another, has no stream and is not kept up to date.
  setInterval(async () => {
    callsWhileHidden = document.hidden ? await askForCalls().catch(() => []) : [];
    hear(callsWhileHidden);
  }, ASK_HIDDEN_MS);

  async function askForCalls() {
    const html = await (await fetch(address)).text();
    return callsIn(new DOMParser().parseFromString(html, "text/html"));
  }

  document.addEventListener("click", ({ target }) => {
    if (target === button) {
      isMuted = canSound();
      withStorage((storage) => (isMuted ? storage.setItem(MUTED, "") : storage.removeItem(MUTED)));
      if (!isMuted) chime();
    }
    wake();
  });
  wake();
})();
