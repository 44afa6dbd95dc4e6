// Pages through a projector's panels. The place is kept here, outside the part that refreshes.
"use strict";

(() => {
  const PAGE_MS = 8000;
  const MOST_SPONSORS_AT_ONCE = 4;
  const place = { key: null, page: 0, pages: 1 };
  let knownKeys = null;
  let timer;
  let turns = 0;

  const panels = () => [...document.querySelectorAll("[data-panel]")];

  // The browser flows the rows into columns that run off to the right; a page is one window's width of them.
  function layOut(rows) {
    rows.style.translate = "";
    rows.classList.add("one-column");
    if (rows.scrollWidth > rows.clientWidth + 1) rows.classList.remove("one-column");
    const { left, width } = rows.getBoundingClientRect();
    const stride = width + parseFloat(getComputedStyle(rows).columnGap);
    const pages = [];
    for (const row of rows.children) {
      const page = Math.floor((row.getBoundingClientRect().left - left + 1) / stride);
      pages[page] ??= [];
      pages[page].push(row);
    }
    return { pages, stride };
  }

  function showRows(panel, rows) {
    const { pages, stride } = layOut(rows);
    place.pages = Math.max(pages.length, 1);
    place.page = Math.min(place.page, place.pages - 1);
    rows.style.translate = `${-place.page * stride}px`;
    const shown = place.pages > 1 ? pages[place.page] : null;
    const range = shown?.[0].dataset.key ? [...new Set([shown[0].dataset.key, shown.at(-1).dataset.key])] : [];
    panel.querySelector("[data-range]").textContent = range.join(" – ");
    panel.querySelector("[data-page]").textContent = shown ? `${place.page + 1} / ${place.pages}` : "";
  }

  // In groups of nearly equal size, so that none is left alone at the end.
  function showSponsors() {
    const sponsors = [...document.querySelectorAll("[data-sponsors] > li")];
    const groups = Math.ceil(sponsors.length / MOST_SPONSORS_AT_ONCE);
    for (const [index, sponsor] of sponsors.entries())
      sponsor.hidden = Math.floor((index * groups) / sponsors.length) !== turns % groups;
  }

  function show() {
    showSponsors();
    place.pages = 1;
    for (const panel of panels()) panel.hidden = panel.dataset.panel !== place.key;
    const panel = document.querySelector("[data-panel]:not([hidden])");
    const rows = panel.querySelector("[data-rows]");
    if (rows) showRows(panel, rows);
  }

  function goTo(key, page) {
    Object.assign(place, { key, page });
    clearTimeout(timer);
    timer = setTimeout(turnPage, PAGE_MS);
    show();
  }

  function turnPage() {
    turns += 1;
    const keys = panels().map((panel) => panel.dataset.panel);
    if (place.page + 1 < place.pages) goTo(place.key, place.page + 1);
    else goTo(keys[(keys.indexOf(place.key) + 1) % keys.length], 0);
  }

  // Only news interrupts: a fresh announcement, or the event moving on to something else.
  function takeNewPicture() {
    const all = panels();
    const isNew = (panel) => knownKeys && !knownKeys.has(panel.dataset.panel);
    const news = all.find((panel, index) => isNew(panel) && (index === 0 || "urgent" in panel.dataset));
    knownKeys = new Set(all.map((panel) => panel.dataset.panel));
    if (news || !knownKeys.has(place.key)) goTo((news ?? all[0]).dataset.panel, 0);
    else show();
  }

  document.addEventListener("htmx:afterSwap", takeNewPicture);
  addEventListener("resize", show);

  // Browsers offer this only on the laptop itself or over HTTPS, and Safari grants it only at a click.
  const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  document.addEventListener("click", () => {
    // First, because filling the screen uses the click up.
    stayAwake();
    const page = document.documentElement;
    // Safari has the plain name from 16.4.
    (page.requestFullscreen ?? page.webkitRequestFullscreen)?.call(page)?.catch(() => {});
  });
  stayAwake();
  takeNewPicture();
})();
