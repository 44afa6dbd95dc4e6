// Keeps the seating form sound while it is filled in: choosing what another seat has swaps the two.
"use strict";

(() => {
  const form = document.getElementById("seating");
  const fields = (kind) => [...form.querySelectorAll(`select[name^="${kind}_"]`)];
  const earlier = new Map([...fields("name"), ...fields("colour")].map((field) => [field, field.value]));

  function swapWithHolder(changed) {
    const holds = (field) => field !== changed && field.value === changed.value;
    const canTake = (field) => [...field.options].some((option) => option.value === earlier.get(changed));
    const holder = fields(changed.name.split("_")[0]).find((field) => holds(field) && canTake(field));
    if (holder) holder.value = earlier.get(changed);
    for (const field of earlier.keys()) earlier.set(field, field.value);
  }

  function showSeats() {
    for (const field of fields("colour"))
      field.parentNode.querySelector(".seat-chip").className = `seat-chip colour-${field.value}`;
    for (const option of [...form.elements.dealer.options, ...form.elements.viewer.options]) {
      option.textContent = `${option.value}: ${form.elements[`name_${option.value}`].value}`;
    }
  }

  form.addEventListener("change", ({ target }) => {
    if (earlier.has(target)) swapWithHolder(target);
    showSeats();
  });
})();
