// The practice game. It stands in for the outbox, with screens that came with the page.

import { Outbox } from "./outbox.js";

export class Practice extends Outbox {
  constructor(setup, onChange) {
    super(setup, onChange);
    Object.assign(this, setup.practice, { prompt: document.querySelector("#lesson p") });
  }

  get lesson() {
    return this.lessons[this.screen.revision];
  }

  start() {
    document.querySelector("[data-leave]").addEventListener("click", () => history.back());
    // Only the key of this lesson works, and whatever it goes on to ask.
    const onlyLesson = (click) =>
      click.target.closest(".wanted, [data-choice], [data-do=back]") || click.stopPropagation();
    document.getElementById("keys").addEventListener("click", onlyLesson, { capture: true });
    this.teach();
  }

  teach() {
    const { key, text } = this.lesson ?? {};
    this.prompt.textContent = text ?? this.prompt.dataset.done;
    document.querySelector("[data-leave]").classList.toggle("primary", !key);
    for (const each of document.querySelectorAll("[data-panel=cards] button")) {
      each.classList.toggle("wanted", (each.dataset.card ?? each.dataset.do) === key);
    }
  }

  add({ line = "" }) {
    if (line === this.lesson.line) this.screen = this.screens[this.screen.revision + 1];
    this.teach();
  }
}
