// What every page shares: printing and copying.
"use strict";

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
  if (event.target.matches("input[data-select]")) event.target.select();
});
