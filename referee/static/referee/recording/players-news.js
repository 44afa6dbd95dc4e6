// What the page says when it lies between the players. It names no card but the last, and no square.

import { chip, element, fill } from "./elements.js";
import { cardName, colourName } from "./naming.js";
import { byId, News, say } from "./news.js";

export class PlayersNews extends News {
  constructor(setup, outbox) {
    super(setup, outbox);
    Object.assign(this, { own: setup.players.texts, viewer: setup.players.viewer, openedAt: setup.screen.revision });
    this.texts = { ...this.texts, linkEnded: this.own.linkEnded };
  }

  inWords(line) {
    const [first, second] = line.split(" ");
    if (!(first in this.names)) return super.inWords(line);
    return [
      chip(this.facts, first),
      ` ${this.names[first]}: ${this.texts.words[second] ?? cardName(this.facts, second)}`,
    ];
  }

  /** The other side's phone is no stranger, so its moves are told like this one's. */
  tellsOf({ kind }) {
    return !["line", "undo", "penalty"].includes(kind);
  }

  show(moments) {
    super.show(moments);
    const { own, outbox } = this;
    const moment = moments.at(-1);
    const isUndone =
      outbox.waiting.at(-1)?.undo ?? (!outbox.waiting.length && outbox.screen.changes.at(-1)?.kind === "undo");
    const undone = isUndone ? fill(own.undone, { name: this.names[moment.upcoming[0][0]] }) : "";
    for (const edge of byId("undone").children) edge.textContent = undone;
    byId("undone").hidden = !undone;

    const last = byId("last");
    if (undone) say(last, undone);
    else if (moment.line.startsWith("talk")) this.showGiven(moment, moments.at(-2));
    else if (outbox.screen.revision === this.openedAt && !outbox.waiting.length && !moment.ended) {
      last.className = "notice";
      // A phone that takes over must show how far the other got.
      const lastMove = moment.line ? [...this.inWords(moment.line), " · "] : [];
      say(last, ...lastMove, fill(own.layDown, { name: this.names[this.viewer] }));
    }
  }

  pawnInWords(text, owner) {
    return owner ? fill(text, { colour: colourName(this.facts, owner) }) : this.own.noPawn;
  }

  showGiven({ line }, before) {
    const [, seat, square] = line.split(" ");
    const accused = fill(this.own.accused, { name: this.names[seat] });
    byId("last").className = "notice warning";
    say(byId("last"), `${accused} ${this.pawnInWords(this.own.wentBack, before.scene.pawns[square])}`);
  }

  showProposed(panel, { seat, owner, accepted_by, may_accept, may_withdraw }) {
    const { own } = this;
    const accused = element("strong", "", fill(own.accused, { name: this.names[seat] }));
    const awaited = may_accept ? "" : own[accepted_by ? "otherSide" : "bothSides"];
    say(panel.querySelector("[data-prompt]"), accused, ` ${this.pawnInWords(own.goesBack, owner)} ${awaited}`);
    // Each key keeps its place, so that none comes under a finger that meant another.
    panel.querySelector("[data-answer=accept]").disabled = !may_accept;
    panel.querySelector("[data-answer=withdraw]").disabled = !may_withdraw;
  }

  showUnsaved(panel) {
    const { own, outbox, texts } = this;
    const told = outbox.waiting.flatMap((item) => [" ", ...(item.undo ? [texts.words.undo] : this.inWords(item.line))]);
    say(panel.querySelector("[data-prompt]"), told.length ? own.notSaved : own.allSaved, ...told);
  }

  showResult(panel) {
    super.showResult(panel);
    const isTheirs = this.outbox.screen.result?.status === "to-confirm";
    const report = panel.querySelector("[data-do=report]");
    report.textContent = isTheirs ? this.own.confirm : this.own.report;
    if (isTheirs && !this.outbox.waiting.length) report.disabled = false;
  }

  /** What the other phone recorded meanwhile is most likely these same moves. */
  isWanted(_item, changes) {
    return !changes.some(({ kind }) => kind === "line");
  }
}
