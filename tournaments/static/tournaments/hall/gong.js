// Strikes the gong once at five minutes and three times at time, on a page with a [data-gong].
"use strict";

(() => {
  const STROKES_AT = [
    [5 * 60, 1],
    [0, 3],
  ];
  // A screen that opens or wakes later than this after the moment keeps quiet.
  const LATE_S = 10;
  let before = null;

  function askForSound() {
    const notice = document.querySelector("[data-gong]");
    if (notice) notice.hidden = KeezenSound.isAwake();
  }

  document.addEventListener("keezen:clock", ({ detail: left }) => {
    const due = STROKES_AT.find(([at]) => before > at && left <= at && left > at - LATE_S);
    before = left;
    // A browser that allows no sound yet would play it at the next click.
    if (due && document.querySelector("[data-gong]") && KeezenSound.isAwake()) KeezenSound.gong(due[1]);
  });

  document.addEventListener("click", (event) => {
    if (event.target.matches("[data-try-gong]")) KeezenSound.gong(1);
    else KeezenSound.wake()?.resume().then(askForSound);
  });
  document.addEventListener("htmx:afterSettle", askForSound);
  askForSound();
  // After a click on the page before, a browser may allow sound at once.
  if (document.querySelector("[data-gong]")) KeezenSound.wake()?.resume().then(askForSound);
})();
