// Opens the text of a log with one line selected and in view.
"use strict";

(() => {
  const form = document.querySelector("[data-select-line]");
  if (!form) return;
  const field = form.querySelector("textarea");
  // Somebody who was quicker than this script would type over the line.
  if (document.activeElement === field || field.value !== field.defaultValue) return;
  const lines = field.value.split("\n");
  const index = Math.min(Number(form.dataset.selectLine), lines.length) - 1;
  const start = lines.slice(0, index).reduce((length, line) => length + line.length + 1, 0);
  field.wrap = "off";
  field.focus();
  field.setSelectionRange(start, start + lines[index].length);
  field.scrollTop = (field.scrollHeight * index) / lines.length - field.clientHeight / 2;
})();
