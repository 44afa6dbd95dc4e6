// At the desk, Enter and the space bar go on to the next box, and Enter in the last one saves.
"use strict";

(() => {
  const form = document.getElementById("slip");
  const boxes = [...form.querySelectorAll("[data-box]")];

  form.addEventListener("keydown", (event) => {
    const index = boxes.indexOf(event.target);
    if (event.key === "Escape") location.assign(form.action);
    if (index < 0 || (event.key !== "Enter" && event.key !== " ")) return;
    const next = boxes[index + 1];
    const reason = form.querySelector("[name=reason]");
    if (next || event.key === " " || (reason && !reason.value)) {
      event.preventDefault();
      (next ?? reason)?.focus();
      next?.select();
    }
  });

  // Chrome would otherwise send the form twice on a quick second Enter.
  form.addEventListener("submit", (event) => {
    if (form.dataset.sent) event.preventDefault();
    form.dataset.sent = "yes";
    setTimeout(() => delete form.dataset.sent, 2000);
  });
})();
