// Steps through a game without asking the server: the page holds every moment.
"use strict";

(() => {
  const MILLISECONDS_A_MOVE = 1300;
  // Safari refuses to change the address more than about three times a second.
  const ADDRESS_DELAY = 350;
  const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last" };

  const replay = document.querySelector("[data-replay]");
  const [moments, percentages] = ["moments", "percentages"].map((id) =>
    JSON.parse(document.getElementById(id).textContent),
  );
  const [board, slider, play, list, chart] = [
    "[data-board]",
    "[type=range]",
    "[data-play]",
    "[data-moves]",
    "[data-chart]",
  ].map((selector) => replay.querySelector(selector));
  const lastMove = moments.length - 1;
  let move = slider.valueAsNumber;
  let playing = null;
  let addressTimer = null;

  function withMove(address, name) {
    const url = new URL(address);
    url.searchParams.set(name, move);
    return url;
  }

  function showHands(hands) {
    for (const hand of replay.querySelectorAll("[data-hand]")) {
      const cards = (hands?.[hand.dataset.hand] ?? []).map((name) =>
        Object.assign(document.createElement("span"), { textContent: name, className: name === "?" ? "back" : "" }),
      );
      hand.replaceChildren(...cards);
    }
  }

  // Only the list scrolls: the board must stay where the reader is looking.
  function markInList() {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = list.querySelector(`[data-go="${move}"]`);
    row?.setAttribute("aria-current", "step");
    const top = (row?.offsetTop ?? 0) - list.scrollTop;
    if (top < 0 || top + (row?.offsetHeight ?? 0) > list.clientHeight) list.scrollTop += top - list.clientHeight / 3;
  }

  function show(wanted) {
    move = Math.max(0, Math.min(lastMove, wanted));
    const moment = moments[move];
    KeezenBoard.show(board, moment.scene);
    for (const part of replay.querySelectorAll("[data-show]"))
      part.textContent = [moment[part.dataset.show]].flat().join(" ");
    for (const part of replay.querySelectorAll("[data-home]"))
      part.textContent = moment.home?.[part.dataset.home] ?? "–";
    for (const part of replay.querySelectorAll("[data-chance]"))
      part.textContent = percentages[move]?.[part.dataset.chance] ?? "–";
    for (const link of document.querySelectorAll("[data-with-move]"))
      link.href = withMove(link.href, link.dataset.withMove);
    for (const end of ["x1", "x2"]) chart?.querySelector("line").setAttribute(end, move);
    showHands(moment.hands);
    markInList();
    slider.value = move;
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, "", withMove(location.href, "move")), ADDRESS_DELAY);
    if (move === lastMove) setPlaying(false);
  }

  function setPlaying(on) {
    clearInterval(playing);
    playing = on ? setInterval(() => show(move + 1), MILLISECONDS_A_MOVE) : null;
    play.setAttribute("aria-pressed", on);
  }

  function go(where) {
    setPlaying(false);
    show({ first: 0, back: move - 1, on: move + 1, last: lastMove }[where] ?? Number(where));
  }

  // The words above the chart and the list differ in length, and what was tapped must stay under the finger.
  function goFrom(tapped, where) {
    const before = tapped.getBoundingClientRect().top;
    go(where);
    scrollBy(0, tapped.getBoundingClientRect().top - before);
  }

  replay.addEventListener("click", (event) => {
    const link = event.target.closest("[data-go]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goFrom(link.closest("[data-moves]") ?? link, link.dataset.go);
    board.scrollIntoView({ block: "nearest" });
  });

  play.addEventListener("click", () => {
    setPlaying(playing === null);
    if (playing !== null) show(move === lastMove ? 0 : move + 1);
  });

  replay.querySelector("[data-notation]").addEventListener("change", markInList);

  slider.addEventListener("input", () => go(slider.value));

  chart?.addEventListener("click", (event) => {
    const { left, width } = chart.getBoundingClientRect();
    goFrom(chart, Math.round(((event.clientX - left) / width) * lastMove));
  });

  document.addEventListener("keydown", (event) => {
    if (!KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(KEYS[event.key]);
  });

  markInList();
})();
