// Follows the links and sends the forms marked `data-in-place` without leaving a page whose stream sends its parts.
//
// A link's answer is shown as a step in front of the page. Whatever is unusual is left to the browser.
"use strict";

(() => {
  const ANSWER_MS = 9000;
  // How long a form waits for the stream to show what it did. After that the page is loaded again.
  const NEWS_MS = 3000;

  const [page, step, unanswered] = ["page", "step", "unanswered"].map((id) => document.getElementById(id));
  let isAsking = false;
  let isSending = false;
  let lastSent = null;
  let hasNews = false;
  let onNews = () => {};

  async function ask(address, options) {
    const [asking, headers] = [new AbortController(), { "Keezen-Page": location.pathname }];
    const timer = setTimeout(() => asking.abort(), ANSWER_MS);
    isAsking = true;
    try {
      const response = await fetch(address, { ...options, headers, signal: asking.signal });
      return { status: response.status, next: response.headers.get("Location"), html: await response.text() };
    } catch {
      return {};
    } finally {
      isAsking = false;
      clearTimeout(timer);
    }
  }

  /** Shows a step, or without one the page. */
  function show(html = "") {
    const changes = Boolean(html) || !step.hidden;
    // What the server said about an earlier form is over.
    for (const notice of document.querySelectorAll("#messages > *")) notice.remove();
    unanswered.hidden = true;
    step.innerHTML = html;
    [page.hidden, step.hidden] = [Boolean(html), !html];
    document.dispatchEvent(new Event("keezen:answered", { bubbles: true }));
    if (!changes) return;
    scrollTo(0, 0);
    Object.assign((html ? step : page).querySelector("h1"), { tabIndex: -1 }).focus();
  }

  /** Leaves for another page, or loads this one again without its step. */
  function leaveFor(address) {
    history.replaceState(null, "");
    location.replace(address);
  }

  // A step has a place in the history, so that Back closes it, and Forward or a reload opens it again.
  function closeStep() {
    if (!step.hidden) history.back();
    show();
  }

  async function followHistory() {
    const address = history.state?.step;
    if (!address) return step.hidden || show();
    const { status, html } = await ask(address);
    if (history.state?.step !== address) return;
    if (status === 200) show(html);
    else history.back();
  }
  addEventListener("popstate", followHistory);
  followHistory();

  /** A step says when its link has gone from the page behind it. A form that has gone needs no answer any more. */
  function updateNotices() {
    if (!lastSent?.isConnected) unanswered.hidden = true;
    const notice = step.querySelector("[data-overtaken]");
    const links = [...page.querySelectorAll("a[data-in-place]")];
    if (notice && !isSending) notice.hidden = links.some((link) => link.href === history.state?.step);
  }
  for (const type of ["keezen:part", "keezen:answered", "htmx:afterSwap"])
    document.addEventListener(type, updateNotices);

  const news = () =>
    new Promise((resolve) => {
      onNews = () => resolve(true);
      setTimeout(() => resolve(hasNews), hasNews ? 0 : NEWS_MS);
    });
  document.addEventListener("keezen:part", ({ detail }) => {
    if (detail !== "now") return;
    hasNews = true;
    onNews();
  });

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-in-place]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const leadsBack = step.contains(link);
    if (!leadsBack && !window.isTold()) return;
    event.preventDefault();
    if (leadsBack) return closeStep();
    if (isAsking) return;
    const { status, next, html } = await ask(link.href);
    if (status !== 200) return location.assign(next ?? link.href);
    history.pushState({ step: link.href }, "");
    show(html);
  });

  // On the window and after taps.js, which stops a second tap.
  addEventListener("submit", async (event) => {
    if (event.defaultPrevented || !event.target.matches("[data-in-place]")) return;
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    await send(event.target, event.submitter);
    isSending = false;
  });

  async function send(form, submitter) {
    const body = new URLSearchParams(new FormData(form));
    if (submitter?.name) body.append(submitter.name, submitter.value);
    [hasNews, lastSent, unanswered.hidden] = [false, form, true];
    let answer = await ask(form.action, { method: "POST", body });
    // It keeps its token, so the server handles it once.
    if (!answer.status) answer = await ask(form.action, { method: "POST", body });
    const { status, next, html } = answer;
    if (status === 200 && step.contains(form)) return show(html);
    if (status === 204)
      return !next && window.isTold() && (await news()) ? closeStep() : leaveFor(next ?? location.pathname);
    // The browser would put its own error in the place of the page, and of what was typed.
    if (!status || status === 503) {
      unanswered.hidden = false;
      unanswered.scrollIntoView({ block: "nearest" });
      return document.dispatchEvent(new Event("keezen:answered", { bubbles: true }));
    }
    history.replaceState(null, "");
    if (submitter?.name) {
      const { name, value } = submitter;
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    if (form.isConnected) form.submit();
    else location.reload();
  }
})();
