// The table as it will be once the waiting lines have arrived. It only keeps count: the server judges them later.

import { moved } from "./squares.js";

/** A turn is ticked off the server's list of those to come, and a fold takes all of that seat's turns in this deal. */
function afterTurn([deal, ...later], seat, kind) {
  if (kind === "redraw") return [deal.slice(Math.max(0, deal.indexOf(seat))), ...later];
  const rest = deal.slice(deal.indexOf(seat) + 1);
  const left = kind === "fold" ? rest.replaceAll(seat, "") : rest;
  return left ? [left, ...later] : later;
}

function roundFrom(order, after, turns) {
  const first = order.indexOf(after) + 1;
  return [(order.slice(first) + order.slice(0, first)).repeat(turns)];
}

function following(setup, moment, item) {
  const { kind, seat, card, parts = [] } = item;
  const pawns = item.pawns ?? moved(moment.scene.pawns, parts, item.isSwap);
  const stillFresh = (square) => pawns[square] === moment.scene.pawns[square];
  const started = parts.filter(([origin, target]) => setup.board.starts[origin] === target).map(([, target]) => target);
  const next = {
    ...moment,
    line: item.line,
    final: "",
    scene: { pawns, card, trails: parts },
    fresh: item.fresh ?? [...moment.fresh.filter(stillFresh), ...started],
    lost: moment.lost && kind !== "position",
    ended: kind === "time",
  };
  if (kind === "deal") {
    next.upcoming = roundFrom(setup.order, seat, setup.dealTurns[item.deal - 1]);
  } else if (seat) {
    next.upcoming = afterTurn(moment.upcoming, seat, kind);
    next.when_stuck = kind === "redraw" ? "discard" : setup.whenStuck;
    if (!next.upcoming.length) next.upcoming = roundFrom(setup.order, seat, setup.dealTurns[0]);
  }
  return next;
}

/** The last few moments, ending with the present. */
export function outlook(setup, screen, waiting) {
  const moments = [...screen.moments];
  // After a reload, the screen may already have lines whose answer never came.
  for (const item of waiting.filter(({ revision }) => revision >= screen.revision)) {
    if (!item.undo) moments.push(following(setup, moments.at(-1), item));
    else if (moments.length > 1) moments.pop();
  }
  return moments;
}
