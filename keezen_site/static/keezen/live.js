// Keeps the parts of a page that are marked `data-live` up to date.
//
// The stream that `data-stream` names sends parts, or says that something changed, and then each part fetches itself.
// A part's own polling is the fallback: it is held back while the stream is open.
"use strict";

(() => {
  // Some things change by the clock alone, such as registration opening.
  const POLL_WITH_STREAM_MS = 60_000;
  const IN_USE_RETRY_MS = 1000;
  // After an answer, a part rests this many times as long as it took, so a busy server is asked less.
  const REST_FACTOR = 10;
  const LONGEST_REST_MS = 5000;
  // How long a part stays as it is after each step of a tap. A menu can swallow the release; the click comes after it.
  const TAP_MS = { pointerdown: 5000, pointerup: 400, pointercancel: 0 };

  const parts = () => [...document.querySelectorAll("[data-live]")];
  const sendsParts = document.querySelector("[data-sends-parts]") !== null;
  const states = new Map();
  let stream = null;
  let lastContact = Date.now();
  let busyUntil = 0;

  function stateOf({ id }) {
    if (!states.has(id)) states.set(id, { askedAt: Date.now(), restsUntil: 0 });
    return states.get(id);
  }

  // A form's token differs in every answer, also when nothing has changed.
  const withoutTokens = (html) => html.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");

  let tap = { until: 0 };
  for (const [type, ms] of Object.entries(TAP_MS))
    document.addEventListener(type, ({ target }) => {
      tap = { target, until: Date.now() + ms };
    });

  // A refresh must not take away what somebody is typing, tapping or reading.
  function isInUse(part) {
    if (Date.now() < tap.until && part.contains(tap.target)) return true;
    const typing = part.contains(document.activeElement) && document.activeElement.matches("input, select, textarea");
    return typing || part.querySelector("details[open], [aria-busy]") !== null;
  }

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

  /** Has a part that is behind fetch itself, as soon as it may. */
  function catchUp(id) {
    const [part, state] = [document.getElementById(id), stateOf({ id })];
    clearTimeout(state.timer);
    if (!part || !state.isBehind || state.isAsking || document.hidden) return;
    const wait = isInUse(part) ? IN_USE_RETRY_MS : Math.max(state.restsUntil, busyUntil) - Date.now();
    if (wait > 0) state.timer = setTimeout(() => catchUp(id), Math.min(wait, LONGEST_REST_MS));
    else htmx.trigger(part, "news");
  }

  function refresh() {
    for (const part of parts()) {
      stateOf(part).isBehind = true;
      catchUp(part.id);
    }
  }

  const unplaced = new Map();
  let placeLater;

  /** Puts the parts that the stream sent in their places, in the order in which they came. */
  function place() {
    clearTimeout(placeLater);
    for (const [id, html] of unplaced) {
      const part = document.getElementById(id);
      if (part && isInUse(part.closest("[data-live]"))) {
        placeLater = setTimeout(place, IN_USE_RETRY_MS);
        return;
      }
      unplaced.delete(id);
      if (!part) continue;
      const parsed = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
      const shown = withoutTokens(parsed.outerHTML);
      if (part.matches("[data-live]") && stateOf(part).shown === shown) continue;
      // After a part inside another, this differs from whatever comes next for the outer one.
      stateOf(part.closest("[data-live]")).shown = shown;
      document.dispatchEvent(new Event("keezen:beforeSwap"));
      htmx.swap(part, html, { swapStyle: "outerHTML", settleDelay: 0 });
    }
  }

  function hear({ part, html }) {
    showOffline(false);
    if (!part) return refresh();
    unplaced.delete(part);
    unplaced.set(part, html);
    place();
    document.dispatchEvent(new CustomEvent("keezen:part", { detail: part }));
  }

  window.isTold = () => Boolean(stream?.isOpen);
  // After taps.js has released the button, and without waiting for the tap that was answered.
  window.addEventListener("keezen:answered", () => {
    tap = { until: 0 };
    place();
  });

  // An open stream is contact too, also while it has nothing to say.
  function lose() {
    if (document.getElementById("offline")?.hidden) lastContact = Math.max(lastContact, stream.lastSignAt ?? 0);
    refresh();
  }

  /** Listens to the stream that the page names now: a refresh can bring another. */
  function listen() {
    const address = document.querySelector("[data-stream]")?.dataset.stream;
    if (address === stream?.address) return;
    stream?.stop();
    stream = address ? new EventStream(address, hear, lose) : null;
    stream?.start();
  }

  const livePart = ({ detail }) =>
    detail.requestConfig?.elt?.matches?.("[data-live]") ? detail.requestConfig.elt : null;

  document.addEventListener("htmx:beforeRequest", (event) => {
    const part = livePart(event);
    if (!part || event.defaultPrevented) return;
    const [state, now] = [stateOf(part), Date.now()];
    const cause = event.detail.requestConfig.triggeringEvent?.type ?? "poll";
    const isTold = stream?.isOpen && (sendsParts || (cause === "poll" && now - state.askedAt < POLL_WITH_STREAM_MS));
    if (document.hidden || now < busyUntil || (isTold && cause !== "news")) return event.preventDefault();
    Object.assign(state, { askedAt: now, isAsking: true, isBehind: false });
    const { xhr } = event.detail;
    xhr.addEventListener("loadend", () => {
      state.isAsking = false;
      state.restsUntil = Date.now() + Math.min(REST_FACTOR * (Date.now() - now), LONGEST_REST_MS);
      if (xhr.status === 503) busyUntil = Date.now() + Math.min(xhr.getResponseHeader("Retry-After"), 60) * 1000;
      if (xhr.status === 0 || xhr.status >= 500) {
        state.isBehind ||= stream?.isOpen;
        state.restsUntil = Date.now() + LONGEST_REST_MS;
      }
      // Later, since htmx has yet to set up the part that it just swapped in.
      setTimeout(() => catchUp(part.id), 50);
    });
  });

  document.addEventListener("htmx:beforeSwap", (event) => {
    const { target, xhr } = event.detail;
    if (!livePart(event)) return;
    const [state, answer] = [stateOf(target), withoutTokens(xhr.responseText)];
    const hasPart = answer.includes(`id="${target.id}"`);
    // A screen or a frame whose event is not public (any more) gets a 404 that must replace the old picture too.
    if (xhr.status === 404 && hasPart) Object.assign(event.detail, { shouldSwap: true, isError: false });
    else if (xhr.status !== 200) return;
    // After a sign-out the answer is another page, without this part.
    if (!hasPart) {
      event.detail.shouldSwap = false;
      location.reload();
    } else if (state.shown === answer || (sendsParts && stream.isOpen)) {
      // What the stream sent meanwhile is at least as new.
      event.detail.shouldSwap = false;
    } else if (isInUse(target)) {
      event.detail.shouldSwap = false;
      state.isBehind = true;
    } else {
      state.shown = answer;
    }
  });

  // A request that the page itself gave up for a newer one has no status either, and says nothing of the connection.
  document.addEventListener("htmx:afterOnLoad", (event) => showOffline(event.detail.xhr.status >= 500));
  document.addEventListener("htmx:sendError", () => showOffline(true));
  document.addEventListener("htmx:timeout", () => {
    showOffline(true);
    if (stream?.isOpen) stream.makeRoom();
  });
  document.addEventListener("htmx:afterSwap", listen);

  if (sendsParts) for (const part of parts()) stateOf(part).shown = withoutTokens(part.outerHTML);
  // After htmx has set up the parts.
  document.addEventListener("DOMContentLoaded", listen);
})();
