// What cards, pawns and moves are called. A recorder reads the log's letters and squares, and players plain words.

import { fill } from "./elements.js";
import { countSteps, isBox, laneOwner, ownerOf } from "./squares.js";

export const cardName = (facts, card) => facts.plain?.cards[card] ?? card;

export const colourName = (facts, seat) => facts.plain.colours[facts.colours[seat]];

/** Which of its colour a pawn is. It is empty for the only one on the track. */
function placeOf(facts, pawns, square) {
  const { track, starts, lanes, plain } = facts;
  const seat = pawns[square];
  if (laneOwner(facts, square)) return `${plain.home} ${lanes[seat].indexOf(square) + 1}`;
  const start = track.indexOf(starts[seat]);
  const fromFront = [...track.slice(start), ...track.slice(0, start)].filter((each) => pawns[each] === seat).reverse();
  const place = fromFront.indexOf(square) + 1;
  if (fromFront.length === 1) return "";
  if (place === 1) return plain.first;
  return place === fromFront.length ? plain.last : fill(plain.between, { place });
}

export function pawnName(facts, pawns, square) {
  if (!facts.plain) return isBox(square) ? facts.texts.box : square;
  const place = isBox(square) ? facts.plain.box : placeOf(facts, pawns, square);
  return `${colourName(facts, ownerOf(pawns, square))} ${place}`.trim();
}

/** In plain words, how far a pawn goes. A move that cannot be counted on the way home goes past it. */
export function wayName(facts, pawns, [origin, target]) {
  if (isBox(origin)) return "";
  const steps = countSteps(facts, pawns[origin], origin, target);
  if (steps === null) return facts.plain.past;
  return `${steps < 0 ? "−" : "+"}${Math.abs(steps)} ${laneOwner(facts, target) ? facts.plain.home : ""}`.trim();
}
