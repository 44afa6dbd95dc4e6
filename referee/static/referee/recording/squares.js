// The shape of the board, and pawns moved as they are told. Whether that is allowed is for the server to say.

const LONGEST_COUNT = 20;

export const isBox = (square) => square.length === 1;

export const ownerOf = (pawns, square) => (isBox(square) ? square : pawns[square]);

export const countOut = (pawns, seat) => Object.values(pawns).filter((owner) => owner === seat).length;

export const laneOwner = (facts, square) => Object.keys(facts.lanes).find((seat) => facts.lanes[seat].includes(square));

function alongTrack(facts, square, way) {
  const { track } = facts;
  return track[(track.indexOf(square) + way + track.length) % track.length];
}

/** The square after (1) or before (-1) this one, on a seat's way home. */
export function nextSquare(facts, seat, square, way) {
  const lane = [facts.entrances[seat], ...facts.lanes[seat]];
  const depth = lane.indexOf(square);
  if (depth > 0 || (depth === 0 && way > 0)) return lane[depth + way] ?? square;
  return alongTrack(facts, square, way);
}

export function walk(facts, seat, origin, steps) {
  const way = Math.sign(steps);
  let square = origin;
  for (let step = 0; step < Math.abs(steps); step++) {
    const leavesStart = step === 0 && origin === facts.starts[seat];
    square = leavesStart ? alongTrack(facts, square, way) : nextSquare(facts, seat, square, way);
  }
  return square;
}

/** Negative is backwards; null if it is too far to matter. */
export function countSteps(facts, seat, origin, target) {
  if (isBox(origin)) return null;
  for (let steps = 0; steps <= LONGEST_COUNT; steps++) {
    if (walk(facts, seat, origin, steps) === target) return steps;
    if (walk(facts, seat, origin, -steps) === target) return -steps;
  }
  return null;
}

export function moved(pawns, parts, isSwap = false) {
  const after = { ...pawns };
  for (const [origin, target] of parts) {
    const owner = ownerOf(after, origin);
    if (!owner) continue;
    if (isSwap && after[target]) after[origin] = after[target];
    else delete after[origin];
    after[target] = owner;
  }
  return after;
}
