// Keeps the round clock on the players' page up to date. It shares the page's one stream.

const POLL_MS = 20_000;

/** `place` has the address of the clock in `data-url`. */
export function followClock(place, outbox) {
  let shown;
  async function refresh() {
    const response = await fetch(place.dataset.url).catch(() => null);
    const html = response?.ok ? await response.text() : "";
    // A Wi-Fi's own page is no clock.
    if (html.includes("<round-clock") && html !== shown) place.innerHTML = shown = html;
  }
  outbox.onNews = refresh;
  setInterval(() => outbox.stream.isOpen || document.hidden || refresh(), POLL_MS);
}
