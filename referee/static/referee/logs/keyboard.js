// Types a log key by key. The server says what the keys mean; they stay in the queue here until it has answered.
"use strict";

(() => {
  const KEYS_AT_ONCE = 200;
  const PATIENCE_MS = 15000;
  const RETRY_MS = 1000;
  const BACKSPACE = "\b";
  const ESCAPE = "\x1b";
  const SPECIAL = { Enter: "\n", Backspace: BACKSPACE, Escape: ESCAPE };
  const BUTTONS = { back: BACKSPACE, time: `${ESCAPE}/time\n` };

  const page = document.querySelector("[data-typing]");
  const DRAFT = `keezen-typing:${location.pathname}:${page.dataset.typing}`;
  const find = (name) => page.querySelector(`[data-${name}]`);
  const shown = (name) => find(`show="${name}"`);
  const form = page.querySelector("form");
  const { text, expected, csrfmiddlewaretoken } = form.elements;
  const field = document.getElementById("keys");
  const board = find("board");

  let state = JSON.parse(document.getElementById("typing-state").textContent);
  let waiting = ""; // seen by the server, and not yet part of a line
  let queue = ""; // not yet seen by the server
  let isBehind = false;
  let isSending = false;
  let wantsToSave = false;
  let isLeaving = false;

  const visible = (keys) => keys.replaceAll("\n", "⏎").replaceAll(BACKSPACE, "⌫").replaceAll(ESCAPE, "⎋");

  // A browser that blocks storage throws, and then only the warning on leaving protects the text.
  function withStorage(use) {
    try {
      return use(sessionStorage);
    } catch {
      return null;
    }
  }

  function remember() {
    const draft = { revision: expected.value, text: text.value, keys: waiting + queue };
    draft.isUnsent = !isLeaving && Boolean(draft.keys || draft.text !== text.defaultValue);
    withStorage((storage) => storage.setItem(DRAFT, JSON.stringify(draft)));
    shown("keys").textContent = visible(waiting + queue).slice(-24);
  }

  function answerButton(answer) {
    const button = document.createElement("button");
    button.type = "button";
    button.dataset.oneTap = "";
    button.textContent = answer === "START" ? find("answers").dataset.fromTheBox : answer;
    button.addEventListener("click", () => choose(answer === "START" ? "S" : answer));
    return button;
  }

  function show() {
    const refusal = state.problem ?? state.refusal;
    find("stopped").hidden = !refusal;
    shown("refusal").textContent = refusal;
    find("waiting").value = visible(waiting);
    if (state.problem) return;
    for (const name of ["outlook", "moves", "last_line"]) shown(name).textContent = state[name];
    shown("findings").textContent = state.findings.join("\n");
    shown("findings").hidden = !state.findings.length;
    for (const question of page.querySelectorAll("[data-ask]")) question.hidden = question.dataset.ask !== state.ask;
    find("answers").replaceChildren(...(refusal ? [] : state.answers).map(answerButton));
    KeezenBoard.show(board, state.scene);
  }

  /** Gives the server's answer, or null. Asking changes nothing there, so it can always be done again. */
  async function ask(sent) {
    const abort = new AbortController();
    const patience = setTimeout(() => abort.abort(), PATIENCE_MS);
    let isRefused = false;
    let answer = null;
    try {
      const body = new URLSearchParams({ ...sent, csrfmiddlewaretoken: csrfmiddlewaretoken.value });
      const response = await fetch(location.pathname, { method: "POST", body, signal: abort.signal });
      isRefused = response.redirected || [401, 403, 404].includes(response.status);
      if (response.ok && !isRefused) answer = await response.json();
    } catch {
      // The notice below says so.
    }
    clearTimeout(patience);
    find("signed-out").hidden = !isRefused;
    find("offline").hidden = isRefused || answer !== null;
    return answer;
  }

  function take(answer, keys) {
    // The typist's eyes are on the sheet.
    const isWorse = (answer.findings?.length ?? 0) > (state.findings?.length ?? 0);
    if (answer.refusal || answer.problem || isWorse) KeezenSound.alarm();
    else if (answer.answers.length && (answer.moves !== state.moves || !state.answers?.length)) KeezenSound.beep(880);
    state = answer;
    queue = queue.slice(keys.length);
    // While the text is refused no key is read, but Esc must still drop them.
    waiting = answer.problem ? (waiting + keys).split(ESCAPE).at(-1) : answer.waiting;
    if (!answer.problem && text.value !== answer.text) {
      text.value = answer.text;
      text.scrollTop = text.scrollHeight;
    }
    remember();
    show();
  }

  async function send() {
    isBehind = true;
    remember();
    if (isSending) return;
    isSending = true;
    while (isBehind || queue) {
      isBehind = false;
      const [keys, before] = [queue.slice(0, KEYS_AT_ONCE), { text: text.value, waiting }];
      const answer = await ask({ text: before.text, keys: waiting + keys });
      // An answer about a text that was edited meanwhile would undo that edit.
      if (answer && text.value === before.text && waiting === before.waiting) take(answer, keys);
      else {
        isBehind = true;
        await new Promise((resume) => setTimeout(resume, answer ? 0 : RETRY_MS));
      }
    }
    isSending = false;
    if (wantsToSave) form.requestSubmit();
  }

  function press(keys) {
    if (!(waiting + queue + keys).trim()) return;
    wantsToSave = false;
    find("unfinished").hidden = true;
    queue += keys;
    send();
  }

  /** A tapped answer belongs to the question on the screen, so it only counts while no keys are under way. */
  function choose(answer) {
    if (!isSending && answer) press(`${answer} `);
    field.focus({ preventScroll: true });
  }

  function takeTyped() {
    const keys = field.value;
    field.value = "";
    press(keys);
  }

  function tryAgain() {
    waiting = find("waiting").value.replaceAll("⏎", "\n").replaceAll("⌫", BACKSPACE);
    field.focus();
    send();
  }

  field.addEventListener("input", takeTyped);
  field.addEventListener("keydown", (event) => {
    // A key that is held down would add or take back lines faster than anybody can see.
    if (event.repeat || SPECIAL[event.key]) event.preventDefault();
    if (!event.repeat && SPECIAL[event.key]) press(SPECIAL[event.key]);
  });
  field.addEventListener("paste", (event) => {
    event.preventDefault();
    press(event.clipboardData.getData("text").replaceAll("\r", ""));
  });
  // A key that is typed after a click elsewhere on the page still counts.
  document.addEventListener("keydown", (event) => {
    const isLetter = /^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (isLetter && !event.target.matches("input, textarea, select")) field.focus({ preventScroll: true });
  });
  board.addEventListener("click", (click) => choose(KeezenBoard.nearest(board, click, state.scene?.highlights ?? [])));
  for (const button of page.querySelectorAll("[data-press]"))
    button.addEventListener("click", () => {
      press(BUTTONS[button.dataset.press]);
      field.focus({ preventScroll: true });
    });
  find("again").addEventListener("click", tryAgain);
  find("waiting").addEventListener("keydown", (event) => event.key === "Enter" && tryAgain());
  text.addEventListener("input", remember);
  text.addEventListener("change", send);

  form.addEventListener("submit", (event) => {
    wantsToSave = isSending;
    find("unfinished").hidden = isSending || !waiting;
    if (isSending || waiting) event.preventDefault();
    else isLeaving = true;
    remember();
  });
  find("drop-draft").addEventListener("click", () => {
    isLeaving = true;
    withStorage((storage) => storage.removeItem(DRAFT));
    location.replace(location.pathname);
  });
  window.addEventListener("beforeunload", (event) => {
    if (!isLeaving && (waiting || queue || text.value !== text.defaultValue)) event.preventDefault();
  });

  show();
  text.scrollTop = text.scrollHeight;
  const draft = JSON.parse(withStorage((storage) => storage.getItem(DRAFT)));
  const isOvertaken = draft?.revision !== expected.value;
  if (draft && (draft.keys || draft.text !== text.defaultValue) && (draft.isUnsent || !isOvertaken)) {
    // With its own revision, so that the server asks before it replaces a newer log.
    [text.value, queue, expected.value] = [draft.text, draft.keys, draft.revision];
    find("overtaken").hidden = !isOvertaken;
    send();
  }
  takeTyped();
})();
