// Setting up pawns by tapping. Its controls are in position_editor.html.

import { press } from "./elements.js";
import { countOut, isBox, laneOwner, nextSquare } from "./squares.js";

export class PositionEditor {
  constructor(controls, board, facts, onChange = () => {}) {
    Object.assign(this, { controls, board, facts, onChange });
    controls.addEventListener("click", ({ target }) => {
      const key = target.closest("button")?.dataset ?? {};
      if (key.colour) [this.seat, this.placed] = [key.colour, null];
      else if (key.nudge) this.nudge(Number(key.nudge));
      else if ("fresh" in key) this.toggleFresh();
      else if ("clear" in key) [this.pawns, this.placed] = [{}, null];
      else return;
      this.show();
      if (!key.colour) this.onChange();
    });
  }

  start(pawns, fresh, seat = "A") {
    Object.assign(this, { pawns: { ...pawns }, seat, placed: null });
    this.returned = new Set(
      Object.keys(pawns).filter((square) => this.isOnOwnStart(square) && !fresh.includes(square)),
    );
  }

  isOnOwnStart(square) {
    return this.facts.starts[this.pawns[square]] === square;
  }

  get fresh() {
    return Object.keys(this.pawns).filter((square) => this.isOnOwnStart(square) && !this.returned.has(square));
  }

  /** In the log's notation. */
  get text() {
    const marked = (square) => (this.isOnOwnStart(square) && this.returned.has(square) ? `${square}*` : square);
    const squaresOf = (seat) =>
      [...this.facts.track, ...this.facts.lanes[seat]].filter((square) => this.pawns[square] === seat);
    const seats = Object.keys(this.facts.starts).filter((seat) => countOut(this.pawns, seat));
    return seats.map((seat) => `${seat}: ${squaresOf(seat).map(marked).join(" ")}`).join("; ");
  }

  squareOf(click) {
    return click.composedPath().includes(this.board) ? KeezenBoard.nearest(this.board, click) : null;
  }

  tap(click) {
    const square = this.squareOf(click);
    if (!square) return;
    this.placed = null;
    if (isBox(square)) {
      this.seat = square;
      return this.show();
    }
    if (this.pawns[square]) {
      this.seat = this.pawns[square];
      delete this.pawns[square];
    } else {
      this.seat = laneOwner(this.facts, square) ?? this.seat;
      if (countOut(this.pawns, this.seat) >= this.facts.pawns) return this.show(this.facts.texts.noPawnLeft);
      this.place(square);
    }
    this.show();
    this.onChange();
  }

  place(square) {
    this.pawns[square] = this.seat;
    this.returned.delete(square);
    this.placed = square;
  }

  /** To the next free square, since a finger easily misses by one. */
  nudge(way) {
    let square = this.placed;
    for (let tries = 0; tries < this.facts.track.length && this.pawns[square]; tries++) {
      square = nextSquare(this.facts, this.seat, square, way);
    }
    if (this.pawns[square]) return;
    delete this.pawns[this.placed];
    this.place(square);
  }

  toggleFresh() {
    const start = this.facts.starts[this.seat];
    if (!this.returned.delete(start)) this.returned.add(start);
  }

  show(prompt = this.facts.texts.placePawn) {
    const { controls, facts } = this;
    KeezenBoard.show(this.board, { pawns: this.pawns, turn: this.seat, highlights: this.placed ? [this.placed] : [] });
    controls.querySelector("[data-prompt]").textContent = prompt;
    press(controls, "colour", this.seat);
    for (const key of controls.querySelectorAll("[data-nudge]")) key.disabled = !this.placed;
    const start = facts.starts[this.seat];
    const fresh = controls.querySelector("[data-fresh]");
    fresh.hidden = !facts.freshMatters || !this.isOnOwnStart(start);
    fresh.setAttribute("aria-pressed", !this.returned.has(start));
  }
}
