// Counts the players who are ticked, so that the organiser can compare them with the room.
(() => {
  const form = document.getElementById("tonight");
  if (!form) return;
  const status = document.getElementById("ticked");
  const count = () => {
    const ticked = Array.from(form.querySelectorAll("[name=plays]:checked"));
    status.querySelector("strong").textContent = ticked.reduce((sum, box) => sum + box.value.split("-").length, 0);
    status.hidden = false;
  };
  form.addEventListener("change", count);
  window.addEventListener("pageshow", count);
  count();
})();
