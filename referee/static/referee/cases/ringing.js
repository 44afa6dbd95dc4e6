// Sounds and vibrates when a table calls the referee, and again until somebody is on the way.
"use strict";

(() => {
  const AGAIN_MS = 30_000;
  const MUTED = "keezen-calls-muted";
  const button = document.getElementById("sound");
  const calls = () => [...document.querySelectorAll("[data-call]")].map((call) => call.dataset.call);
  const isMuted = () => localStorage.getItem(MUTED) !== null;
  const canSound = () => !isMuted() && KeezenSound.isAwake();
  const heard = new Set(calls());
  let again = setTimeout(ring, AGAIN_MS);

  const chime = () => KeezenSound.beep(660, 880, 660, 880);

  function ring() {
    clearTimeout(again);
    again = setTimeout(ring, AGAIN_MS);
    // A hidden page is not kept up to date, so its calls may have been answered.
    if (document.hidden || calls().length === 0) return;
    navigator.vibrate?.([300, 150, 300, 150, 300]);
    // Beeps that the browser held back would all sound at the next tap.
    if (canSound()) chime();
  }

  function showState() {
    if (button) button.textContent = canSound() ? button.dataset.on : button.dataset.off;
  }

  function wake() {
    if (!isMuted()) KeezenSound.wake()?.addEventListener("statechange", showState);
    showState();
  }

  document.addEventListener("htmx:afterSwap", () => {
    const known = heard.size;
    for (const call of calls()) heard.add(call);
    if (heard.size > known) ring();
  });

  document.addEventListener("click", ({ target }) => {
    if (target === button && canSound()) localStorage.setItem(MUTED, "");
    else if (target === button) {
      localStorage.removeItem(MUTED);
      chime();
    }
    wake();
  });
  wake();
})();
