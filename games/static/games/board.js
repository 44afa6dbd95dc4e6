// Changes a board picture in place. Squares are named as in a log; a box has its seat's letter.
"use strict";

window.KeezenBoard = (() => {
  const layer = (board, name) => board.querySelector(`[data-layer="${name}"]`);
  const circleOf = (board, square) => board.querySelector(`circle[data-square="${square}"]`);
  const centre = (circle) => ({ cx: circle.cx.baseVal.value, cy: circle.cy.baseVal.value });

  function shape(board, name, attributes) {
    const element = document.createElementNS(board.namespaceURI, name);
    for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
    return element;
  }

  function put(pawn, square, circle) {
    const { cx, cy } = centre(circle);
    pawn.dataset.square = square;
    pawn.style.transform = `translate(${cx}px, ${cy}px)`;
  }

  // Pawns that stay are left alone, so that only those that move are seen to move.
  function movePawns(board, seat, squares) {
    const pawns = [...board.querySelectorAll(`[data-seat="${seat}"]`)];
    const empty = squares.filter((square) => !pawns.some((pawn) => pawn.dataset.square === square));
    const lifted = pawns.filter((pawn) => pawn.dataset.square !== seat && !squares.includes(pawn.dataset.square));
    const boxed = pawns.filter((pawn) => pawn.dataset.square === seat);
    for (const square of empty) {
      const pawn = lifted.shift() ?? boxed.pop();
      if (pawn) put(pawn, square, circleOf(board, square));
    }
    const slots = board.querySelectorAll(`[data-slot="${seat}"]`);
    for (const [index, pawn] of [...boxed, ...lifted].entries()) put(pawn, seat, slots[index]);
  }

  function drawMove(board, trails, beaten) {
    const at = (square) => centre(circleOf(board, square));
    const lines = trails.map((trail) => trail.map((square) => Object.values(at(square))).join(" "));
    layer(board, "trails").replaceChildren(
      ...lines.map((points) => shape(board, "polyline", { class: "board-glow", points })),
      ...lines.map((points) =>
        shape(board, "polyline", { class: "board-trail", points, "marker-end": "url(#board-arrow)" }),
      ),
      ...trails.map(([origin]) => shape(board, "circle", { class: "board-origin", r: 22, ...at(origin) })),
      ...beaten.map((square) => shape(board, "circle", { class: "board-beaten", r: 68, ...at(square) })),
    );
  }

  /** Rings these squares and no others. */
  function highlight(board, squares) {
    const rings = squares.map((square) => {
      const circle = circleOf(board, square);
      return shape(board, "circle", { class: "board-highlight", r: circle.r.baseVal.value + 24, ...centre(circle) });
    });
    layer(board, "highlights").replaceChildren(...rings);
  }

  /** Shows a scene: {pawns: {square: seat} or null, turn, trails: [[square, ...]], beaten, highlights, card}. */
  function show(board, { pawns, turn, trails = [], beaten = [], highlights = [], card = "" }) {
    board.classList.toggle("unknown", !pawns);
    for (const plate of board.querySelectorAll("[data-plate]")) {
      const seat = plate.dataset.plate;
      plate.classList.toggle("on-turn", seat === turn);
      movePawns(
        board,
        seat,
        Object.keys(pawns ?? {}).filter((square) => pawns[square] === seat),
      );
    }
    layer(board, "card").classList.toggle("none", !card);
    layer(board, "card").querySelector("text").textContent = card;
    drawMove(board, trails, beaten);
    highlight(board, highlights);
  }

  /** The square nearest to a click, of these or else of all: squares are smaller than a finger. Null if none is near. */
  function nearest(board, click, squares = null, reach = 250) {
    const point = new DOMPoint(click.clientX, click.clientY).matrixTransform(board.getScreenCTM().inverse());
    const circles = squares?.map((square) => circleOf(board, square)) ?? board.querySelectorAll("circle[data-square]");
    let best = null;
    for (const circle of circles) {
      const { cx, cy } = centre(circle);
      const distance = Math.hypot(point.x - cx, point.y - cy) - circle.r.baseVal.value;
      if (distance < reach) [best, reach] = [circle.dataset.square, distance];
    }
    return best;
  }

  return { show, highlight, nearest };
})();
