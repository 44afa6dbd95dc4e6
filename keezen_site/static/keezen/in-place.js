// Follows the links and sends the forms marked `data-in-place` without leaving a page whose stream sends its parts.
//
// A link's answer is shown as a step in front of the page. Whatever is unusual is left to the browser.
"use strict";

(() => {
  const ANSWER_MS = 9000;
  // How long a form waits for the stream to show what it did. After that the page is loaded again.
  const NEWS_MS = 3000;

  const [page, step] = ["page", "step"].map((id) => document.getElementById(id));
  let isAsking = false;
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
    step.innerHTML = html;
    [page.hidden, step.hidden] = [Boolean(html), !html];
    document.dispatchEvent(new Event("keezen:answered", { bubbles: true }));
    if (!changes) return;
    scrollTo(0, 0);
    Object.assign((html ? step : page).querySelector("h1"), { tabIndex: -1 }).focus();
  }

  // A step has a place in the history, so that Back closes it.
  function closeStep() {
    if (!step.hidden) history.back();
    show();
  }
  addEventListener("popstate", () => !step.hidden && show());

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
    history.pushState(null, "");
    show(html);
  });

  // On the window and after taps.js, which stops a second tap.
  addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || !form.matches("[data-in-place]") || !window.isTold()) return;
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form));
    if (submitter?.name) body.append(submitter.name, submitter.value);
    hasNews = false;
    const { status, next, html } = await ask(form.action, { method: "POST", body });
    if (status === 200 && step.contains(form)) return show(html);
    if (status === 204) return !next && (await news()) ? closeStep() : location.replace(next ?? location.pathname);
    // It keeps its token, so the server handles it once.
    if (submitter?.name) {
      const { name, value } = submitter;
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    if (form.isConnected) form.submit();
    else location.reload();
  });
})();
