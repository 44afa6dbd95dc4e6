// Any move, legal or not, by tapping a pawn and where it went. Its controls are in move_sketch.html.

import { button, chip } from "./elements.js";
import { pawnName, wayName } from "./naming.js";
import { countOut, countSteps, isBox, moved, nextSquare, ownerOf, walk } from "./squares.js";

const SPLIT_STEPS = 7;

export class MoveSketch {
  constructor(controls, board, facts, onChange) {
    Object.assign(this, { controls, board, facts, onChange });
    controls.addEventListener("click", ({ target }) => {
      const key = target.closest("button")?.dataset ?? {};
      if (key.nudge) this.nudge(Number(key.nudge));
      else if ("another" in key) this.wantsPawn = true;
      else if ("swap" in key) this.turnIntoSwap();
      else return;
      this.show();
    });
  }

  /** `parts` are those of a 7 that were already entered. */
  start({ pawns, seat, card, parts = [], note = "" }) {
    Object.assign(this, {
      pawns,
      seat,
      card,
      note,
      parts: parts.map((part) => [...part]),
      wantsPawn: true,
      swapped: null,
    });
    this.isSwap = this.facts.swapCards.includes(card);
  }

  get isComplete() {
    return !this.wantsPawn;
  }

  /** In the log's notation. */
  get text() {
    return this.parts.map((part) => part.join(this.isSwap ? "<>" : "-")).join(" ");
  }

  get pawnsAfter() {
    return moved(this.pawns, this.parts, this.isSwap);
  }

  moverOf(index) {
    return ownerOf(moved(this.pawns, this.parts.slice(0, index)), this.parts[index][0]);
  }

  stepsOf(index) {
    return countSteps(this.facts, this.moverOf(index), ...this.parts[index]);
  }

  /** The player's own first. */
  candidates() {
    const pawns = this.pawnsAfter;
    const hasBoxed = (seat) => countOut(pawns, seat) < this.facts.pawns;
    const boxes = this.isSwap || this.parts.length ? [] : Object.keys(this.facts.starts).filter(hasBoxed);
    const isOwn = (square) => Number(ownerOf(pawns, square) === this.seat);
    const squares = [...Object.keys(pawns), ...boxes].filter((square) => square !== this.swapped);
    return squares.sort((one, other) => isOwn(other) - isOwn(one));
  }

  tap(click) {
    if (this.wantsPawn) {
      const square = KeezenBoard.nearest(this.board, click, this.candidates());
      if (square) this.takePawn(square);
      return;
    }
    const last = this.parts.at(-1);
    const lane = this.facts.lanes[this.moverOf(this.parts.length - 1)];
    const squares = this.isSwap ? Object.keys(this.pawns) : [...this.facts.track, ...lane];
    last[1] =
      KeezenBoard.nearest(
        this.board,
        click,
        squares.filter((square) => square !== last[0]),
      ) ?? last[1];
    this.show();
  }

  takePawn(square) {
    if (this.isSwap && !this.swapped) {
      this.swapped = square;
    } else {
      this.parts.push(this.isSwap ? [this.swapped, square] : [square, this.likelyTarget(square)]);
      this.wantsPawn = false;
    }
    this.show();
  }

  likelyTarget(origin) {
    const owner = ownerOf(this.pawnsAfter, origin);
    if (isBox(origin)) return this.facts.starts[owner];
    const made = this.parts.reduce((total, _, index) => total + this.stepsOf(index), 0);
    const steps = this.parts.length ? Math.max(1, SPLIT_STEPS - made) : this.facts.usualSteps[this.card];
    return walk(this.facts, owner, origin, steps ?? 1);
  }

  nudge(way) {
    const last = this.parts.at(-1);
    last[1] = nextSquare(this.facts, this.moverOf(this.parts.length - 1), last[1], way);
  }

  turnIntoSwap() {
    const [origin] = this.parts[0];
    Object.assign(this, { isSwap: !this.isSwap, swapped: null, parts: [], wantsPawn: true });
    this.takePawn(origin);
  }

  prompt() {
    const { texts } = this.facts;
    if (this.wantsPawn)
      return this.swapped ? texts.whichOther : `${this.parts.length ? "" : this.note} ${texts.whichPawn}`;
    if (this.facts.plain) return this.inPlainWords();
    if (this.isSwap) return this.parts[0].join(" ⇄ ");
    const counted = (index) => (this.stepsOf(index) === null ? "" : ` (${this.stepsOf(index)})`);
    return `${this.parts.map((part, index) => part.join(" → ") + counted(index)).join(", ")}. ${texts.whereTo}`;
  }

  inPlainWords() {
    const { facts, pawns, parts } = this;
    if (this.isSwap) return parts[0].map((square) => pawnName(facts, pawns, square)).join(" ⇄ ");
    const told = parts.map((part, index) => {
      const before = moved(pawns, parts.slice(0, index));
      return `${pawnName(facts, before, part[0])} ${wayName(facts, before, part)}`.trim();
    });
    return `${told.join(", ")}. ${facts.texts.whereTo}`;
  }

  show() {
    const { controls, facts, parts } = this;
    const pawns = this.pawnsAfter;
    const highlights = this.wantsPawn ? [this.swapped].filter(Boolean) : [parts.at(-1)[1]];
    KeezenBoard.show(this.board, { pawns, turn: this.seat, card: this.card, trails: parts, highlights });
    controls.querySelector("[data-prompt]").textContent = this.prompt();

    const list = controls.querySelector("[data-pawns]");
    const key = (square) =>
      button(() => this.takePawn(square), chip(facts, ownerOf(pawns, square)), pawnName(facts, pawns, square));
    list.hidden = !this.wantsPawn;
    list.replaceChildren(...(this.wantsPawn ? this.candidates().map(key) : []));

    controls.querySelector("[data-aiming]").hidden = this.wantsPawn;
    for (const nudge of controls.querySelectorAll("[data-nudge]")) nudge.disabled = this.isSwap;
    controls.querySelector("[data-another]").disabled = this.isSwap;
    const swap = controls.querySelector("[data-swap]");
    swap.disabled = parts.length !== 1 || isBox(parts[0][0]);
    swap.setAttribute("aria-pressed", this.isSwap);
    this.onChange();
  }
}
