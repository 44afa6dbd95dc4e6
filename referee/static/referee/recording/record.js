// The recording page: which panel is open, and what each tap does.

import { Choosing } from "./choosing.js";
import { ignoreDoubleTaps } from "./double-taps.js";
import { mark, press } from "./elements.js";
import { MoveSketch } from "./move-sketch.js";
import { News } from "./news.js";
import { Outbox } from "./outbox.js";
import { outlook } from "./outlook.js";
import { PlainChoosing } from "./plain-choosing.js";
import { PlayersNews } from "./players-news.js";
import { PositionEditor } from "./position-editor.js";
import { Practice } from "./practice.js";
import { followClock } from "./round-clock.js";

// After so long without the server's choices, the move is asked for square by square.
const PATIENCE_MS = 2000;

const setup = JSON.parse(document.getElementById("setup").textContent);
const { board: facts, texts, players } = setup; // `players` is null for an appointed recorder
const root = document.getElementById("recorder");
const board = root.querySelector("[data-board]");
const menu = document.getElementById("menu");
const blocked = document.getElementById("blocked");
const panel = (name) => root.querySelector(`[data-panel="${name}"]`);
const key = (name, action) => panel(name).querySelector(`[data-do="${action}"]`);

const outbox = new (setup.practice ? Practice : Outbox)(setup, heardFromServer);
const news = new (players ? PlayersNews : News)(setup, outbox);
const pauseTaps = ignoreDoubleTaps(
  (target) => target.closest("[data-nudge], label"),
  (click) => mode === "position" && tools.position.squareOf(click),
);
const tools = {
  choice: new (players ? PlainChoosing : Choosing)(panel("choice"), board, facts, texts, follow),
  position: new PositionEditor(panel("position"), board, facts),
  sketch: new MoveSketch(
    panel("sketch"),
    board,
    facts,
    () => (key("sketch", "saveSketch").disabled = !tools.sketch.isComplete),
  ),
};

let mode = "cards";
let draft = {}; // what is being entered: card, parts, noted, dealer, deal, afterGap
let patience;

const moments = () => outlook(setup, outbox.screen, outbox.waiting);
const now = () => moments().at(-1);
const seatToPlay = () => outbox.seat ?? now().upcoming[0][0];
const hasChoices = () => !outbox.waiting.length && outbox.screen.seat === seatToPlay();
const choiceFor = (card) => outbox.screen.cards.find(({ label }) => label === card);
const moveSoFar = () => ({ pawns: now().scene.pawns, seat: seatToPlay(), card: draft.card, parts: draft.parts ?? [] });

function open(name, newDraft = draft) {
  clearTimeout(patience);
  [mode, draft] = [name, newDraft];
  show();
}

function panelAtRest(moment) {
  if (outbox.isHalted) return "halted";
  if (moment.ended) return "ended";
  if (outbox.screen.penalty && !outbox.waiting.length) return "penalty";
  return moment.lost ? "lost" : "cards";
}

/** The keys face whoever is to play. What is for all to read faces the phone's own bottom edge. */
function showToPlayers(shown) {
  const isForAll = ["halted", "ended", "penalty", "accuse"].includes(shown);
  document.getElementById("keys").dataset.quarter = isForAll ? 0 : players.quarters[seatToPlay()];
  if (shown === "halted") news.showUnsaved(panel("halted"));
  if (shown !== "penalty") return;
  const { penalty } = outbox.screen;
  news.showProposed(panel("penalty"), penalty);
  KeezenBoard.show(board, { pawns: now().scene.pawns, highlights: penalty.square ? [penalty.square] : [] });
}

function show() {
  const all = moments();
  const moment = all.at(-1);
  const shown = mode === "cards" ? panelAtRest(moment) : mode;
  for (const each of root.querySelectorAll("[data-panel]")) each.hidden = each.dataset.panel !== shown;

  mark(board, []);
  if (mode in tools) tools[mode].show();
  else KeezenBoard.show(board, { ...moment.scene, turn: moment.ended ? null : seatToPlay() });
  for (const card of panel("cards").querySelectorAll("[data-card]")) {
    card.classList.toggle("idle", !players && hasChoices() && !choiceFor(card.dataset.card));
  }
  for (const undo of root.querySelectorAll("[data-do=undo]")) {
    undo.disabled = all.length < 2;
    undo.classList.toggle("idle", Boolean(moment.final));
  }
  key("cards", "stuck").textContent = texts.stuck[moment.when_stuck];
  root.querySelector("[data-noted]").textContent = draft.noted?.join(" ") ?? "";
  press(root, "dealer", draft.dealer);
  press(root, "deal", draft.deal);
  key("deal", "saveDeal").disabled = !draft.dealer || !draft.deal;

  news.showTurn(moment, seatToPlay());
  news.show(all);
  news.showResult(panel("ended"));
  news.showBlocked();
  if (players) showToPlayers(shown);
  Object.assign(root.dataset, { mode: shown, revision: outbox.screen.revision, waiting: outbox.waiting.length });
}

function heardFromServer(before, changes = []) {
  const { screen } = outbox;
  if (before) {
    const seating = ({ names, colours }) => JSON.stringify([names, colours]);
    if (seating(screen) !== seating(setup.screen) && !outbox.waiting.length) return location.reload();
    if (changes.length) news.moveOn();
    news.flagNew(before.findings);
  }
  if (changes.length) news.byOthers = changes;
  const isInterrupted = changes.length || (before && before.penalty?.seat !== screen.penalty?.seat);
  if (isInterrupted || (outbox.blocked && !blocked.open)) pauseTaps();
  if (isInterrupted || outbox.blocked || outbox.isHalted) open("cards", {});
  else if (mode === "wait" && !draft.parts && (hasChoices() || outbox.offline)) playCard(draft.card);
  else show();
}

function record(item) {
  news.moveOn();
  outbox.add(item);
  open("cards", {});
}

/** `squares` says whose pawn it is, where the line only says `start`. */
function recordMove(line, squares) {
  const [seat, card, ...words] = line.split(" ");
  const isSwap = words[0].includes("<>");
  const parts = words[0] === "start" ? [squares] : words.map((word) => word.split(isSwap ? "<>" : "-"));
  record({ kind: "play", line, seat, card, parts, isSwap });
}

function recordStuck(kind, cards = []) {
  record({ kind, seat: seatToPlay(), line: [seatToPlay(), kind, ...cards].join(" ") });
}

function wait(newDraft) {
  open("wait", newDraft);
  if (!players) patience = setTimeout(sketch, PATIENCE_MS);
}

function sketch(note = "") {
  tools.sketch.start({ ...moveSoFar(), note });
  open("sketch");
}

function playCard(card) {
  draft = { card };
  if (hasChoices() && (now().ended || now().lost)) open("cards", {});
  else if (hasChoices() && choiceFor(card)) follow(choiceFor(card));
  else if (hasChoices()) sketch(texts.cannotPlay);
  else if (outbox.offline) sketch();
  else wait(draft);
}

function follow(choice) {
  if (choice.line) return recordMove(choice.line, choice.squares);
  if (choice.parts) return continueSeven(choice.parts);
  tools.choice.start(choice, moveSoFar());
  open("choice");
}

async function continueSeven(parts) {
  const asked = { card: draft.card, parts };
  wait(asked);
  const query = new URLSearchParams({
    seat: seatToPlay(),
    card: asked.card,
    parts: parts.map((part) => part.join("-")).join(" "),
  });
  const answer = outbox.offline ? null : await outbox.ask(`seven/?${query}`);
  if (draft !== asked || mode !== "wait") return;
  if (answer?.status === 200) follow(answer.body);
  else if (outbox.isHalted) open("cards", {});
  else sketch();
}

function noteCard(card) {
  draft.noted = setup.whenStuck === "fold" ? [...draft.noted, card] : [card];
  show();
}

function setPawns(afterGap = false) {
  tools.position.start(now().scene.pawns, now().fresh, seatToPlay());
  open("position", { afterGap, textBefore: tools.position.text });
}

async function askNow(path, body) {
  const answer = await outbox.ask(path, body);
  news.refusal = answer?.status === 200 ? "" : answer?.body.detail || outbox.diskFull || texts.needsConnection;
  if (answer?.status === 200) outbox.takeIfCurrent(answer.body);
  else show();
}

function answerPenalty(seat, answer) {
  askNow("penalty/", { seat, answer, revision: outbox.screen.revision });
  open("cards", {});
}

const actions = {
  accuse: () => open("accuse", {}),
  carryOn() {
    outbox.carriesOn = true;
    show();
  },
  back: () => open("cards", {}),
  undo() {
    const { final, line } = now();
    if (!final) return record({ undo: true, undoes: line });
    news.refusal = final;
    show();
  },
  stuck: () => recordStuck(now().when_stuck),
  noteCards: () => open("noting", { noted: [] }),
  somethingElse: () => open("else", {}),
  chooseAnyCard: () => open("anyCard"),
  chooseSeat: () => open("seats", {}),
  chooseDeal: () => open("deal", { dealer: now().dealer, deal: now().dealer && now().deal }),
  sketchInstead: () => sketch(),
  saveSketch: () => recordMove(`${seatToPlay()} ${draft.card} ${tools.sketch.text}`),
  setPawns: () => setPawns(),
  missTurns: () => setPawns(true),
  savePosition() {
    const { text, pawns, fresh } = tools.position;
    const { afterGap, textBefore } = draft;
    const isNeeded = text !== textBefore || now().lost;
    if (afterGap) record({ kind: "gap", line: "gap" });
    if (isNeeded) record({ kind: "position", line: `position ${text}`, pawns, fresh });
    open(afterGap ? "seats" : "cards", {});
  },
  saveDeal: () =>
    record({ kind: "deal", seat: draft.dealer, deal: draft.deal, line: `deal ${draft.dealer} ${draft.deal}` }),
  openMenu: () => news.showMenu(moments()),
  closeMenu: () => {},
  callTime: () => record({ kind: "time", line: "time" }),
  callReferee: () => askNow("call/", {}),
  report: () => askNow("report/", { revision: outbox.screen.revision }),
  keepTicked: () => outbox.resolve(news.ticked()),
  dropWaiting: () => outbox.resolve([]),
};

const cardActions = {
  cards: playCard,
  noting: noteCard,
  anyCard(card) {
    draft = { card };
    sketch();
  },
};

document.addEventListener("click", ({ target }) => {
  const tapped = target.closest("button")?.dataset;
  if (!tapped) return;
  if (menu.contains(target)) menu.close();
  if (tapped.do) actions[tapped.do]();
  else if (tapped.card) cardActions[mode]?.(tapped.card);
  else if (tapped.stuck) recordStuck(tapped.stuck, draft.noted);
  else if (tapped.accused) answerPenalty(tapped.accused, "accept");
  else if (tapped.answer) answerPenalty(outbox.screen.penalty.seat, tapped.answer);
  else if (tapped.dealer) open("deal", { ...draft, dealer: tapped.dealer });
  else if (tapped.deal) open("deal", { ...draft, deal: Number(tapped.deal) });
  else if (tapped.player) {
    outbox.wantSeat(tapped.player);
    open("cards", {});
  }
});
board.addEventListener("click", (click) => tools[mode]?.tap(click));
blocked.addEventListener("close", () => outbox.blocked && show());

if (players) {
  // Rings go under the pawns, so that none is hidden.
  board.querySelector("[data-layer=pawns]").before(board.querySelector("[data-layer=highlights]"));
  if (!setup.practice) followClock(document.getElementById("round-clock"), outbox);
}
show();
outbox.start();
