// What every page shares: parts that refresh by themselves, printing and copying.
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
    return typing || part.querySelector("details[open], [aria-busy]") !== null;
  }

  // A form's token differs in every answer, also when nothing has changed.
  const withoutTokens = (html) => html.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");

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
    } else if (lastAnswers.get(target.id) === withoutTokens(xhr.responseText) || isInUse(target)) {
      event.detail.shouldSwap = false;
    } else {
      lastAnswers.set(target.id, withoutTokens(xhr.responseText));
    }
  });

  // A request that the page itself gave up for a newer one has no status either, and says nothing of the connection.
  document.addEventListener("htmx:afterOnLoad", (event) => showOffline(event.detail.xhr.status >= 500));
  document.addEventListener("htmx:sendError", () => showOffline(true));
  document.addEventListener("htmx:timeout", () => showOffline(true));

  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-print]")) print();
    if (event.target.matches("input[data-select]")) event.target.select();
  });
})();
