// What every page shares: parts that refresh by themselves, confirmations, printing and copying.
"use strict";

(() => {
  const lastAnswers = new Map();
  let lastContact = Date.now();

  const isLive = (event) => event.detail.requestConfig?.elt?.matches?.("[data-live]");

  function showOffline(offline) {
    const notice = document.getElementById("offline");
    if (!notice) return;
    notice.hidden = !offline;
    if (!offline) {
      lastContact = Date.now();
      return;
    }
    const seconds = Math.round((Date.now() - lastContact) / 1000);
    const words = new Intl.RelativeTimeFormat(document.documentElement.lang);
    notice.querySelector("time").textContent =
      seconds < 90 ? words.format(-seconds, "second") : words.format(-Math.round(seconds / 60), "minute");
  }

  // A refresh must not take away what somebody is typing or reading.
  function isInUse(part) {
    const typing = part.contains(document.activeElement) && document.activeElement.matches("input, select, textarea");
    return typing || part.querySelector("details[open]") !== null;
  }

  document.addEventListener("htmx:beforeRequest", (event) => {
    if (isLive(event) && document.hidden) event.preventDefault();
  });

  document.addEventListener("htmx:beforeSwap", (event) => {
    const { target, xhr } = event.detail;
    if (!isLive(event) || xhr.status !== 200) return;
    // After a sign-out the answer is another page, without this part.
    if (!xhr.responseText.includes(`id="${target.id}"`)) {
      event.detail.shouldSwap = false;
      location.reload();
    } else if (lastAnswers.get(target.id) === xhr.responseText || isInUse(target)) {
      event.detail.shouldSwap = false;
    } else {
      lastAnswers.set(target.id, xhr.responseText);
    }
  });

  document.addEventListener("htmx:afterRequest", (event) => {
    const { status } = event.detail.xhr;
    showOffline(status === 0 || status >= 500);
  });

  document.addEventListener("submit", (event) => {
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
  });

  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-print]")) print();
    if (event.target.matches("input[data-select]")) event.target.select();
  });
})();
