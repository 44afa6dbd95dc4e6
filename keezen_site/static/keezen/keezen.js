// What every page shares: printing and copying.
"use strict";

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
  if (event.target.matches("[data-select]")) event.target.select();
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  // Not `navigator.clipboard`, which a hall's plain HTTP lacks.
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
});
