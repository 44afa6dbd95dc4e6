// Walks the server's choices for a card. Each is a large button, and is marked on the board too.

import { button, chip, element, mark } from "./elements.js";
import { isBox, moved, ownerOf } from "./squares.js";

export class Choosing {
  constructor(panel, board, facts, texts, onChosen) {
    Object.assign(this, { panel, board, facts, texts, onChosen });
  }

  /** `parts` are those of a 7 so far. */
  start(question, { pawns, seat, card, parts }) {
    Object.assign(this, { ask: question.ask, choices: question.choices, from: question.squares ?? [] });
    Object.assign(this, { seat, card, parts, pawns: moved(pawns, parts) });
  }

  /** Where a choice is marked: on its pawn, unless that pawn has several. */
  spotOf({ squares }) {
    const sharesPawn = this.choices.filter((other) => other.squares[0] === squares[0]).length > 1;
    return sharesPawn ? squares.at(-1) : squares[0];
  }

  tap(click) {
    if (this.ask === "card") return;
    const square = KeezenBoard.nearest(
      this.board,
      click,
      this.choices.flatMap(({ squares }) => squares),
    );
    const marked = this.choices.filter((choice) => this.spotOf(choice) === square);
    const touched = marked.length ? marked : this.choices.filter(({ squares }) => squares.includes(square));
    if (touched.length === 1) {
      this.onChosen(touched[0]);
    } else if (touched.length) {
      this.choices = touched;
      this.show();
    }
  }

  key(choice, number) {
    const choose = () => this.onChosen(choice);
    let key;
    if (this.ask === "card" || this.ask === "steps") {
      const isAmbiguous = this.choices.filter(({ label }) => label === choice.label).length > 1;
      key = button(choose, choice.label, isAmbiguous ? element("small", "", choice.squares[1]) : "");
      key.className = "playing-card";
    } else {
      const [origin, target] = choice.squares;
      const words = [isBox(origin) ? this.facts.texts.box : origin, target].filter(Boolean).join(" → ");
      key = button(choose, element("span", "marker", number), chip(this.facts, ownerOf(this.pawns, origin)), words);
    }
    key.dataset.choice = choice.label;
    return key;
  }

  show() {
    const { ask, choices, pawns, card } = this;
    const ways = ask === "move" ? choices.map(({ squares }) => squares) : [];
    KeezenBoard.show(this.board, {
      pawns,
      card,
      turn: this.seat,
      trails: [...this.parts, ...ways],
      highlights: this.from,
    });
    const labelOf = (choice, index) => (ask === "steps" ? choice.label : index + 1);
    mark(
      this.board,
      ask === "card" ? [] : choices.map((choice, index) => [this.spotOf(choice), labelOf(choice, index)]),
    );

    const soFar = this.parts.map((part) => `${part.join(" → ")}, `).join("");
    this.list(`${card}: ${soFar}${this.texts.ask[ask]}`);
  }

  list(prompt) {
    this.panel.querySelector("[data-prompt]").textContent = prompt;
    const list = this.panel.querySelector("[data-options]");
    list.dataset.ask = this.ask;
    list.replaceChildren(...this.choices.map((choice, index) => this.key(choice, index + 1)));
  }
}
