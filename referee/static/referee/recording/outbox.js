// Gets each line to the server exactly once, in order, and picks up what others changed.
//
// A line is kept in the browser before it is sent, with a key of its own and the revision that it expects.
// The key makes sending it again harmless. The revision keeps it from landing on a log that has changed.

const POLL_MS = 3000;
const POLL_WITH_STREAM_MS = 60_000;
const RETRY_MS = 1500;
const TIMEOUT_MS = 6000;

function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The waiting lines that were undone while they waited, with their undos. */
function undoneLines(waiting) {
  const [standing, undone] = [[], []];
  for (const item of waiting) {
    if (!item.undo) standing.push(item);
    else if (standing.length) undone.push(standing.pop(), item);
  }
  return undone;
}

export class Outbox {
  /** `onChange(before, changesByOthers)` gets the screen as it was, if a new one came. */
  constructor({ api, live, store, screen, players }, onChange) {
    Object.assign(this, { api, store, screen, onChange, isShared: Boolean(players) });
    this.stream = new EventStream(
      live,
      ({ changed }) => this.hear(changed),
      () => this.work(),
    );
    this.toldRevision = 0;
    this.isTold = false; // of a change that is not a line
    this.offline = false; // lines cannot be saved for now
    this.diskFull = ""; // the server's own words, if that is why
    this.carriesOn = false; // the players chose to go on here without a connection
    this.onNews = () => {};
    this.keeps = true;
    this.blocked = null; // why the waiting lines need the recorder's decision: {kind, detail, changes, refused}
    this.seat = null; // whose cards are wanted, if not those of the next to play
    this.waiting = this.recall();
  }

  start() {
    const wake = () => document.hidden || this.work();
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);
    addEventListener(
      "beforeunload",
      (event) => this.waiting.length && (this.offline || !this.keeps) && event.preventDefault(),
    );
    this.stream.start();
    this.work();
  }

  hear({ log, ...other }) {
    this.toldRevision = log ?? this.toldRevision;
    this.isTold ||= Object.keys(other).length > 0;
    if (Object.keys(other).length) this.onNews();
    if (this.isBehind && !this.offline) this.work();
  }

  /** The stream also tells of this page's own lines, whose answers bring all that is new. */
  get isBehind() {
    return this.isTold || this.toldRevision > this.screen.revision;
  }

  /** Players stop, so that no move is on this phone alone when the other side's takes over. */
  get isHalted() {
    return this.isShared && this.offline && !this.diskFull && !this.carriesOn;
  }

  /** Whether another phone went on from the same move while this one was halted. */
  isTakenOver(changes) {
    const wentOn = changes.some(({ kind }) => kind === "line" || kind === "undo");
    return this.isShared && wentOn && !this.waiting.some(({ isCarriedOn }) => isCarriedOn);
  }

  // Each line is stored under its own name, so that two tabs never overwrite each other's.
  recall() {
    try {
      const names = Object.keys(localStorage).filter((name) => name.startsWith(`${this.store}:`));
      const items = names.map((name) => JSON.parse(localStorage.getItem(name)));
      return items.sort((one, other) => one.revision - other.revision);
    } catch {
      this.keeps = false;
      return [];
    }
  }

  keep(item) {
    try {
      localStorage.setItem(`${this.store}:${item.key}`, JSON.stringify(item));
    } catch {
      this.keeps = false;
    }
  }

  forget(item) {
    this.waiting = this.waiting.filter((other) => other !== item);
    try {
      localStorage.removeItem(`${this.store}:${item.key}`);
    } catch {
      this.keeps = false;
    }
  }

  /** `what` has a `line`, or is an `undo`. The rest of it is for showing it while it waits. */
  add(what) {
    const last = this.waiting.at(-1);
    const item = { ...what, key: newKey(), revision: last ? last.revision + 1 : this.screen.revision };
    item.isCarriedOn = this.offline;
    this.keep(item);
    this.waiting.push(item);
    this.seat = null;
    this.work();
  }

  /** The recorder's decision: these of the waiting lines go after what the log has now, and the others go away. */
  resolve(chosen) {
    for (const item of this.waiting) if (!chosen.includes(item)) this.forget(item);
    this.waiting.forEach((item, index) => {
      item.revision = this.screen.revision + index;
      this.keep(item);
    });
    this.blocked = null;
    this.onChange();
    this.work();
  }

  wantSeat(seat) {
    this.seat = seat;
    this.work();
  }

  /** Gives {status, body}, or null if the server was not reached or could not save. */
  async ask(path, body) {
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), TIMEOUT_MS);
    const headers = { "Content-Type": "application/json", "Accept-Language": document.documentElement.lang };
    let answer = null;
    let diskFull = "";
    try {
      const sending = body ? { method: "POST", body: JSON.stringify(body) } : {};
      const response = await fetch(this.api + path, { ...sending, headers, cache: "no-store", signal: stop.signal });
      // Anything else is a server in trouble or a Wi-Fi's own page, and says nothing about the line.
      if (response.status === 204) answer = { status: 204 };
      else if ([200, 400, 404, 409].includes(response.status))
        answer = { status: response.status, body: await response.json() };
      else if (response.status === 507) diskFull = (await response.json()).detail;
    } catch {
      answer = null;
    }
    clearTimeout(timer);
    Object.assign(this, { offline: !answer, diskFull, carriesOn: this.carriesOn && !answer });
    if (answer?.status === 404) {
      this.blocked = { kind: "link-ended" };
      this.stream.stop();
    }
    return answer;
  }

  /** Does the next thing: send a line, or else look for changes. */
  async work() {
    clearTimeout(this.timer);
    if (this.blocked || this.isSending) return;
    const hadLines = this.waiting.length > 0;
    if (hadLines) {
      this.isSending = true;
      await this.send(this.waiting[0]);
      this.isSending = false;
    }
    const isIdle = !this.waiting.length && !this.blocked && !document.hidden;
    if (isIdle && (!hadLines || this.wantsOtherCards || this.isBehind)) await this.poll();
    clearTimeout(this.timer);
    if (this.waiting.length && !this.offline) return this.work();
    const pause = this.stream.isOpen && !this.isBehind ? POLL_WITH_STREAM_MS : POLL_MS;
    this.timer = setTimeout(() => this.work(), this.offline ? RETRY_MS : pause);
  }

  get wantsOtherCards() {
    return this.screen.seat !== (this.seat ?? this.screen.moments.at(-1).upcoming[0][0]);
  }

  async send(item) {
    const { key, revision, line } = item;
    const answer = await this.ask(item.undo ? "undo/" : "lines/", { key, revision, line });
    if (answer?.status === 200) {
      this.forget(item);
      // With more lines waiting, a change by somebody else comes out when the next one is refused.
      return this.take(answer.body, this.waiting.length ? Infinity : revision + 1);
    }
    if (answer && !this.blocked) {
      const now = await this.ask("");
      if (now?.status === 200) {
        const changes = now.body.changes.filter((change) => change.revision > revision);
        // None of them has arrived, so a line and its undo are nothing to decide about.
        for (const undone of undoneLines(this.waiting)) this.forget(undone);
        if (this.isTakenOver(changes)) for (const again of this.waiting) this.forget(again);
        if (!this.waiting.length) return this.take(now.body, revision);
        const { code = "refused", detail } = answer.body;
        this.blocked = { kind: code, detail, changes, refused: item };
        return this.take(now.body, Infinity);
      }
    }
    this.onChange();
  }

  async poll() {
    const query = new URLSearchParams(this.seat ? { seat: this.seat } : {});
    if (!this.wantsOtherCards) query.set("known", this.screen.stamp);
    const wasOffline = this.offline;
    Object.assign(this, { isTold: false, toldRevision: 0 });
    const answer = await this.ask(`?${query}`);
    if (answer?.status === 200) this.takeIfCurrent(answer.body);
    else if (this.blocked || this.offline !== wasOffline) this.onChange();
  }

  /** An answer that crossed a line on its way is dropped: that line's own answer is newer. */
  takeIfCurrent(screen) {
    if (!this.waiting.length && screen.revision >= this.screen.revision) this.take(screen, this.screen.revision);
    else this.onChange();
  }

  take(screen, knownUpTo) {
    const before = this.screen;
    this.screen = screen;
    const byOthers = screen.changes.filter((change) => change.revision > knownUpTo);
    if (byOthers.length) this.seat = null;
    this.onChange(before, byOthers);
  }
}
