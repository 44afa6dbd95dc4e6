// The score desk. Enter and the space bar go on to the next box; Enter in the last one queues the slip and clears the
// boxes at once. The page never loads again, so no key is lost, however slow the answer is.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const form = byId("slip");
  const boxesOf = (slip) => [...slip.querySelectorAll("[data-box]")];
  const boxes = boxesOf(form);
  const fieldsOf = (slip) => Object.fromEntries([...new FormData(slip)].filter(([name]) => !name.startsWith("csrf")));
  const roundShown = () => ({ round: form.elements.round.value, newest: form.elements.newest.value });

  // The round that the desk was on when this slip was begun.
  let begunIn = null;
  let newest = roundShown().newest;
  let hadTrouble = false;

  const { beep, alarm } = KeezenSound;

  const queue = new SlipQueue(location.pathname, {
    token: () => form.elements.csrfmiddlewaretoken.value,
    saved(sentence) {
      Object.assign(byId("saved"), { textContent: sentence, hidden: false });
      htmx.trigger(document.body, "saved");
    },
    stopped(html) {
      byId("saved").hidden = true;
      htmx.swap("#stopped", html, { swapStyle: "innerHTML" });
      if (!boxes.some((box) => box.value)) byId("stopped").scrollIntoView({ block: "nearest" });
      alarm();
    },
    changed: showQueue,
  });

  function showQueue() {
    const panel = byId("unsaved");
    if (!queue.stopped && byId("stopped-slip")) {
      byId("stopped").replaceChildren();
      goTo(boxes[0]);
    }
    if (queue.trouble && !hadTrouble) alarm();
    hadTrouble = queue.trouble !== "";
    form.classList.toggle("is-halted", queue.isHalted);
    form.dataset.unsaved = queue.slips.length;
    byId("halted").hidden = !queue.isHalted;
    for (const trouble of ["unreachable", "turned-away", "disk-full"]) {
      byId(trouble).hidden = queue.trouble !== trouble;
    }
    byId("resume").hidden = !queue.isHalted || queue.stopped !== null;
    // A mended slip on its way would shift the list just as somebody starts on it.
    const waiting = queue.slips.filter((slip) => hadTrouble || slip !== queue.mended);
    panel.hidden = waiting.length === 0 || !(queue.isHalted || hadTrouble);
    panel.querySelector("ul").replaceChildren(...waiting.map(listed));
  }

  function listed(slip) {
    const item = byId("unsaved").querySelector("template").content.cloneNode(true);
    const scores = boxes.slice(1).map((box) => slip[box.name] || "…");
    item.querySelector("strong").textContent = `${slip.table}: ${scores.join(" – ")}`;
    const button = item.querySelector("button");
    button.hidden = !queue.isHalted;
    button.addEventListener("click", () => {
      queue.remove(slip);
      if (!queue.isHalted) goTo(boxes[0]);
    });
    return item;
  }

  function goTo(box) {
    box.focus();
    box.select();
  }

  function clear() {
    htmx.trigger(form, "htmx:abort");
    for (const box of boxes) box.value = "";
    byId("verdict").replaceChildren();
    for (const label of form.querySelectorAll("label[id]")) label.replaceChildren(label.dataset.blank);
    begunIn = null;
    goTo(boxes[0]);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!boxes.some((box) => box.value.trim())) return;
    byId("followed").hidden = true;
    queue.add({ ...fieldsOf(form), ...begunIn });
    if (queue.isHalted) alarm();
    clear();
    // The address may name a table, which a reload would fill in again.
    if (location.search) history.replaceState(null, "", `?round=${roundShown().round}`);
  });

  byId("stopped").addEventListener("submit", (event) => {
    event.preventDefault();
    queue.retry(fieldsOf(event.target));
  });

  byId("resume").addEventListener("click", (event) => {
    if (!event.target.matches("button")) return;
    queue.resume();
    goTo(boxes[0]);
  });

  document.addEventListener("click", (event) => {
    if (event.target.matches("[data-leave-out]")) {
      event.preventDefault();
      queue.forgetStopped();
    } else if (event.target.matches("[data-absent]")) {
      const box = event.target.nextElementSibling;
      box.value = "-";
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });

  document.addEventListener("input", (event) => {
    const slip = event.target.form;
    if (slip === form) begunIn ??= roundShown();
    if (event.target.matches(".desk :is([data-box], select)")) htmx.trigger(slip, "look");
  });

  document.addEventListener(
    "keydown",
    (event) => {
      if (event.key === "Escape") clear();
      if (event.key === "F2") document.querySelector("#stopped-table, #resume:not([hidden]) button")?.focus();
      if (!event.target.matches("[data-box]") || (event.key !== "Enter" && event.key !== " ")) return;
      const row = boxesOf(event.target.form);
      const next = row[row.indexOf(event.target) + 1];
      if (!next && event.key === "Enter") return;
      event.preventDefault();
      // A stray Enter between two slips must not put the next one a box out of step.
      const isStray = event.repeat || (event.target === row[0] && !event.target.value.trim());
      if (next && !isStray) goTo(next);
    },
    { capture: true },
  );

  document.addEventListener("htmx:afterSettle", () => {
    if (roundShown().newest === newest) return;
    newest = roundShown().newest;
    Object.assign(byId("followed"), { textContent: form.elements.newest.dataset.followed, hidden: false });
    history.replaceState(null, "", location.pathname);
    beep(660, 880);
  });

  window.addEventListener("beforeunload", (event) => {
    if (queue.slips.length > 0) event.preventDefault();
  });

  if (byId("stopped-slip")) queue.stop(fieldsOf(byId("stopped-slip")));
  else showQueue();
})();
