// Choosing as players do it: each pawn that can go has a ring under it, and nothing shows where it would land.

import { Choosing } from "./choosing.js";
import { button, chip, element } from "./elements.js";
import { cardName, colourName, pawnName, wayName } from "./naming.js";
import { laneOwner, ownerOf } from "./squares.js";

export class PlainChoosing extends Choosing {
  words(choice) {
    const { facts, pawns } = this;
    const [origin] = choice.squares;
    const way = this.spotOf(choice) === origin ? "" : wayName(facts, pawns, choice.squares);
    if (way) return `${pawnName(facts, pawns, origin)} ${way}`;
    const ofColour = this.choices.filter(({ squares }) => ownerOf(pawns, squares[0]) === ownerOf(pawns, origin));
    return ofColour.length === 1 && origin in pawns ? colourName(facts, pawns[origin]) : pawnName(facts, pawns, origin);
  }

  face(choice) {
    const { facts } = this;
    if (this.ask === "card") return [cardName(facts, choice.label)];
    if (this.ask !== "steps") return [chip(facts, ownerOf(this.pawns, choice.squares[0])), this.words(choice)];
    const isAmbiguous = this.choices.filter(({ label }) => label === choice.label).length > 1;
    const where = laneOwner(facts, choice.squares[1]) ? facts.plain.home : facts.plain.past;
    return [choice.label, isAmbiguous ? element("small", "", where) : ""];
  }

  key(choice) {
    const key = button(() => this.onChosen(choice), ...this.face(choice));
    key.classList.toggle("playing-card", this.ask === "card" || this.ask === "steps");
    key.classList.toggle("named", this.ask === "card" && choice.label in this.facts.plain.cards);
    key.dataset.choice = choice.label;
    return key;
  }

  show() {
    const { ask, choices, pawns } = this;
    const isOnePawn = ask === "move" && choices.every(({ squares }) => squares[0] === choices[0].squares[0]);
    const rings = ask === "card" ? [] : choices.map(({ squares }) => squares[0]);
    const highlights = [...new Set(isOnePawn ? choices.flatMap(({ squares }) => squares) : rings)];
    KeezenBoard.show(this.board, { pawns, turn: this.seat, trails: this.parts, highlights });
    this.list(`${cardName(this.facts, this.card)}: ${this.texts.ask[isOnePawn ? "steps" : ask]}`);
  }
}
