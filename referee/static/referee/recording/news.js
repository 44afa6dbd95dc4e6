// What the recording page says in words: whose turn it is, the last line, faults, and lines that could not be saved.

import { chip, element, fill } from "./elements.js";

const READING_MS = 5000;

const isSame = (one, other) => one.move === other.move && one.message === other.message;
export const byId = (id) => document.getElementById(id);

export function say(notice, ...words) {
  notice.hidden = !words.some(Boolean);
  // Writing the same again would have a screen reader repeat it.
  const fresh = element("span", "", ...words.filter(Boolean));
  if (notice.textContent !== fresh.textContent) notice.replaceChildren(...fresh.childNodes);
}

export class News {
  constructor(setup, outbox) {
    Object.assign(this, { facts: setup.board, texts: setup.texts, names: setup.screen.names, outbox });
    Object.assign(this, { flagged: [], refusal: "", byOthers: [] });
    this.flagNew(setup.screen.findings.filter(({ move }) => move && move < setup.screen.moves));
  }

  /** A line of the log as a player would say it. */
  inWords(line) {
    const [first, second, ...rest] = line.split(" ");
    const { words } = this.texts;
    if (first in this.names) {
      const what = [second, ...rest].map((word) => words[word] ?? word.replace("-", "→").replace("<>", "⇄"));
      return [chip(this.facts, first), ` ${what.join(" ")}`];
    }
    return second in this.names
      ? [`${words[first]}: `, chip(this.facts, second), ` ${this.names[second]}`]
      : [words[first]];
  }

  changeInWords({ what, line }) {
    return line ? this.inWords(line) : [what];
  }

  findingInWords({ move, message }) {
    return move && move !== this.outbox.screen.moves ? `${fill(this.texts.atMove, { move })} ${message}` : message;
  }

  /** Whether this change by somebody else needs a warning. */
  tellsOf(_change) {
    return true;
  }

  /** Whether a line that waited is still likely to be needed after these changes by others. */
  isWanted(item, changes) {
    return !changes.some(({ line }) => line === item.line);
  }

  showTurn(moment, seat) {
    const { texts, outbox } = this;
    const turn = byId("turn");
    turn.disabled = moment.ended;
    byId("new-deal").hidden = moment.ended || Boolean(outbox.screen.turn);
    if (moment.ended) return turn.replaceChildren(texts.gameOver);
    let caption = outbox.offline || !outbox.screen.turn ? texts.toPlayUnchecked : texts.toPlay;
    if (outbox.screen.turn && seat !== moment.upcoming[0][0]) caption = texts.outOfTurn;
    const words = element("span", "", element("small", "", caption), " ", element("strong", "", this.names[seat]));
    turn.replaceChildren(chip(this.facts, seat), words);
  }

  /** Flags the findings that the screen before did not have. */
  flagNew(known) {
    const fresh = this.outbox.screen.findings.filter((finding) => !known.some((other) => isSame(finding, other)));
    this.flagged.push(...fresh.map((finding) => ({ ...finding, since: Date.now() })));
  }

  /** With the next line, all goes but a fault that there was no time to read. */
  moveOn() {
    this.flagged = this.flagged.filter(({ since }) => Date.now() - since < READING_MS);
    this.refusal = "";
    this.byOthers = [];
  }

  show(moments) {
    const { texts, outbox } = this;
    const byOthers = this.byOthers.filter((change) => this.tellsOf(change));
    const [before, moment] = [moments.at(-2), moments.at(-1)];
    const trouble = outbox.diskFull ? texts.diskFull : outbox.keeps ? texts.offline : texts.notKept;
    say(byId("connection"), outbox.offline && !outbox.isHalted && fill(trouble, { count: outbox.waiting.length }));
    say(byId("call"), texts.call[outbox.screen.call]);
    const faults = outbox.screen.findings.filter((finding) => this.flagged.some((other) => isSame(finding, other)));
    say(byId("alert"), [this.refusal, ...faults.map((fault) => this.findingInWords(fault))].join(" ").trim());

    const isNewDeal = !before || before.deal !== moment.deal || before.dealer !== moment.dealer;
    const dealt = isNewDeal && moment.dealer && !moment.ended && fill(texts.deals, { name: this.names[moment.dealer] });
    const last = byId("last");
    last.className = byOthers.length ? "notice warning" : "";
    if (byOthers.length) say(last, `${texts.changedElsewhere} `, ...this.changeInWords(byOthers.at(-1)));
    else if (moment.line) say(last, ...this.inWords(moment.line), dealt && ` · ${dealt}`);
    else say(last, dealt, ` ${texts.tapCard}`);
  }

  showResult(panel) {
    const result = this.outbox.waiting.length ? null : this.outbox.screen.result;
    const score = ({ name, pawns }) => element("p", "", element("span", "", name), " ", element("strong", "", pawns));
    panel.querySelector("[data-scores]").replaceChildren(...(result?.sides ?? []).map(score));
    say(panel.querySelector("[data-prompt]"), result?.text);
    // It stays in its place, or Undo would grow into it.
    panel.querySelector("[data-do=report]").disabled = result?.status !== "unreported";
  }

  showMenu(moments) {
    const lines = moments.filter(({ line }) => line).map(({ line }) => element("li", "", ...this.inWords(line)));
    byId("menu")
      .querySelector("[data-lines]")
      ?.replaceChildren(...lines.reverse());
    const findings = this.outbox.screen.findings.map((finding) =>
      element("p", "notice error", this.findingInWords(finding)),
    );
    byId("menu")
      .querySelector("[data-findings]")
      .replaceChildren(...findings.reverse());
    byId("menu").querySelector("[data-do=callTime]").disabled = moments.at(-1).ended;
    byId("menu").showModal();
  }

  showBlocked() {
    const { texts, outbox } = this;
    const dialog = byId("blocked");
    if (!outbox.blocked) return dialog.close();
    const { kind, detail, refused, changes = [] } = outbox.blocked;
    if (dialog.open && dialog.dataset.kind === kind) return;
    const hasEnded = kind === "link-ended";
    dialog.dataset.kind = kind;
    dialog.querySelector("[data-reason]").textContent =
      { "link-ended": texts.linkEnded, stale: texts.stale }[kind] ?? detail;
    dialog.querySelector("[data-theirs]").hidden = !changes.length;
    dialog
      .querySelector("[data-theirs] ul")
      .replaceChildren(...changes.map((change) => element("li", "", ...this.changeInWords(change))));

    const row = (item) => {
      const box = Object.assign(element("input"), { type: "checkbox", disabled: hasEnded });
      // Left out at first: what was refused, what the other device recorded too, and an undo that may now hit another line.
      box.checked = hasEnded || (kind === "stale" ? !item.undo && this.isWanted(item, changes) : item !== refused);
      const line = item.line ?? item.undoes;
      return element("label", "", box, item.undo ? `${texts.words.undo} ` : "", ...(line ? this.inWords(line) : []));
    };
    byId("blocked-title").hidden = !outbox.waiting.length;
    dialog.querySelector("[data-mine]").hidden = !outbox.waiting.length;
    dialog.querySelector("[data-mine] .help").hidden = hasEnded;
    dialog.querySelector("[data-mine] div").replaceChildren(...outbox.waiting.map(row));
    for (const key of dialog.querySelectorAll("button")) key.hidden = hasEnded;
    dialog.querySelector("[data-new-link]").hidden = !hasEnded;
    byId("menu").close();
    if (!dialog.open) dialog.showModal();
  }

  ticked() {
    const boxes = byId("blocked").querySelectorAll("input");
    return this.outbox.waiting.filter((_, index) => boxes[index].checked);
  }
}
