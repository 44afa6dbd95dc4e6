// The pocket referee: taps on the board fill in the form, and the address follows the position.

import { ignoreDoubleTaps } from "./double-taps.js";
import { MoveSketch } from "./move-sketch.js";
import { PositionEditor } from "./position-editor.js";

const setup = JSON.parse(document.getElementById("setup").textContent);
const form = document.getElementById("pocket");
const fields = form.elements;
const board = form.querySelector("[data-board]");
const controls = (name) => document.getElementById(`${name}-controls`);

const editor = new PositionEditor(controls("position"), board, setup.board, positionChanged);
const sketch = new MoveSketch(controls("move"), board, setup.board, moveChanged);
let tool = editor;

function positionChanged() {
  for (const field of document.querySelectorAll("[name=position]")) field.value = editor.text;
  fields.move.value = "";
  forgetAnswer();
  const address = new URL(location);
  address.searchParams.set("position", editor.text);
  for (const name of ["ask", "cards", "card", "move"]) address.searchParams.delete(name);
  address.hash = "";
  history.replaceState(null, "", address);
}

function moveChanged() {
  fields.move.value = sketch.isComplete ? sketch.text : "";
}

/** The board stays where it is, under the finger. */
function forgetAnswer() {
  const { top } = board.getBoundingClientRect();
  document.getElementById("answer")?.remove();
  scrollBy(0, board.getBoundingClientRect().top - top);
}

function use(chosen) {
  tool = chosen;
  controls("position").hidden = tool !== editor;
  controls("move").hidden = tool !== sketch;
  if (tool === sketch) sketch.start({ pawns: editor.pawns, seat: fields.seat.value, card: fields.card.value });
  tool.show();
}

function showQuestion() {
  for (const part of form.querySelectorAll("[data-for]"))
    part.disabled = part.hidden = part.dataset.for !== fields.ask.value;
}

form.addEventListener("change", ({ target }) => {
  forgetAnswer();
  showQuestion();
  if (target.name === "ask") use(editor);
  if (target.name === "card") {
    use(sketch);
    board.scrollIntoView({ block: "start", behavior: "smooth" });
  }
});
form.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-tool]")?.dataset.tool;
  if (!chosen) return;
  forgetAnswer();
  use(chosen === "move" ? sketch : editor);
  board.scrollIntoView({ block: "start" });
});
board.addEventListener("click", (click) => tool.tap(click));
// A second tap would lift the pawn that the first one placed.
ignoreDoubleTaps(
  (target) => target.closest("[data-nudge], label, input, summary"),
  (click) => tool === editor && editor.squareOf(click),
);

// Options that are left as usual stay out of the address.
document.getElementById("rules")?.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});

editor.start(setup.pawns, setup.fresh);
editor.show();
KeezenBoard.show(board, setup.scene);
showQuestion();
