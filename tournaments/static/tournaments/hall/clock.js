// Counts a <round-clock> down by the server's time. The device's own clock only tells that the device has slept.

const ASK_AGAIN_MS = 15 * 60_000;
const RETRY_MS = 5000;
const SLOW_ANSWER_MS = 1000;
const JUMP_MS = 2000;
const LAST_MINUTES_S = 5 * 60;

let serverAhead = null; // the server's time minus performance.now()
let deviceAhead = Date.now() - performance.now();
let askAt = 0;
let bestRoundTrip = Infinity;
let slowAnswers = 0;

async function askServer(address) {
  const sent = performance.now();
  askAt = sent + RETRY_MS;
  try {
    const { now } = await (await fetch(address, { cache: "no-store" })).json();
    const received = performance.now();
    const roundTrip = received - sent;
    if (roundTrip < Math.max(bestRoundTrip, SLOW_ANSWER_MS)) {
      bestRoundTrip = roundTrip;
      serverAhead = now - (sent + received) / 2;
    }
    // A slow answer is a vague one, but a busy server must not be asked more and more.
    slowAnswers = roundTrip < SLOW_ANSWER_MS ? 0 : slowAnswers + 1;
    askAt = received + (slowAnswers ? Math.min(RETRY_MS * 4 ** slowAnswers, ASK_AGAIN_MS) : ASK_AGAIN_MS);
    tick();
  } catch {
    // The clock runs on by what it knew, and asks again shortly.
  }
}

// performance.now() stands still while some phones sleep; the two clocks then part.
function noticeSleep() {
  const ahead = Date.now() - performance.now();
  if (Math.abs(ahead - deviceAhead) > JUMP_MS) {
    askAt = 0;
    bestRoundTrip = Infinity;
  }
  deviceAhead = ahead;
}

const secondsLeft = (clock) => Math.ceil((Number(clock.dataset.endsAt) - serverAhead - performance.now()) / 1000);

function show(clock) {
  const left = Math.max(0, secondsLeft(clock));
  const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  const digits = clock.querySelector("[data-digits]");
  if (digits.textContent === text) return;
  digits.textContent = text;
  digits.style.fontVariantNumeric = "tabular-nums";
  clock.querySelector("[data-until]").hidden = left === 0;
  clock.querySelector("[data-time-up]").hidden = left > 0;
  clock.toggleAttribute("data-last-minutes", left <= LAST_MINUTES_S);
}

function tick() {
  const clocks = document.querySelectorAll("round-clock[data-ends-at]");
  if (!clocks.length || document.hidden) return;
  noticeSleep();
  if (performance.now() >= askAt) askServer(clocks[0].dataset.timeUrl);
  if (serverAhead === null) return;
  clocks.forEach(show);
  // A page has the round's clock before those of tables with extra time.
  document.dispatchEvent(new CustomEvent("keezen:clock", { detail: secondsLeft(clocks[0]) }));
}

// A clock that was just swapped in gets its digits before it is painted.
customElements.define(
  "round-clock",
  class extends HTMLElement {
    connectedCallback() {
      queueMicrotask(tick);
    }
  },
);
setInterval(tick, 200);
