// Slips that were typed at the desk and are not saved yet. They go to the server one by one, in the order typed.
"use strict";

window.SlipQueue = class {
  static RETRY_MS = 2000;
  static TIMEOUT_MS = 15000;

  /** Each slip is an object of its fields. */
  slips = [];
  /** After a slip that needs a look, the typist may be a box out of step, so nothing more is sent until `resume`. */
  isHalted = false;
  /** Why the last slip did not arrive: "", "unreachable", "turned-away" or "disk-full". */
  trouble = "";
  /** The slip that the server stopped. It is kept too, until somebody has dealt with it. */
  stopped = null;
  /** The slip that somebody last mended. It has been looked at, so it is sent during a halt too. */
  mended = null;
  isSending = false;

  /** `page` has `token()`, and hears of `saved(sentence)`, `stopped(html)` and every `changed()`. */
  constructor(address, page) {
    this.address = address;
    this.page = page;
    try {
      this.slips = JSON.parse(sessionStorage.getItem(address)) ?? [];
    } catch {
      // Without storage, only the warning on leaving the page keeps them.
    }
    this.isHalted = this.slips.length > 0;
  }

  add(slip) {
    this.slips.push(slip);
    this.advance();
  }

  remove(slip) {
    this.slips = this.slips.filter((each) => each !== slip);
    this.advance();
  }

  stop(slip) {
    this.stopped = slip;
    this.isHalted = true;
    this.advance();
  }

  forgetStopped() {
    this.stopped = null;
    this.advance();
  }

  resume() {
    this.isHalted = false;
    this.advance();
  }

  /** Puts the stopped slip first in line again, as somebody has mended it. Those typed after the stop go on waiting. */
  retry(slip) {
    this.stopped = null;
    this.isHalted = this.slips.length > 0;
    this.mended = slip;
    this.slips.unshift(slip);
    this.advance();
  }

  async advance() {
    if (this.slips.length === 0) Object.assign(this, { isHalted: this.stopped !== null, trouble: "" });
    this.keep();
    this.page.changed();
    const [slip] = this.slips;
    if (!slip || (this.isHalted && slip !== this.mended) || this.isSending) return;
    const answer = await this.send(slip);
    if (!answer) {
      this.page.changed();
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.advance(), SlipQueue.RETRY_MS);
      return;
    }
    this.slips = this.slips.filter((each) => each !== slip);
    if (answer.stopped) this.stop(slip);
    else this.advance();
  }

  keep() {
    try {
      sessionStorage.setItem(this.address, JSON.stringify([this.stopped, ...this.slips].filter(Boolean)));
    } catch {
      // As above.
    }
  }

  /** Gives the server's answer, or nothing if there was none. The same slip twice does no harm. */
  async send(slip) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), SlipQueue.TIMEOUT_MS);
    const body = new URLSearchParams({ ...slip, csrfmiddlewaretoken: this.page.token() });
    let answer = null;
    let trouble = "unreachable";
    this.isSending = true;
    try {
      const headers = { Accept: "application/json" };
      const response = await fetch(this.address, { method: "POST", body, headers, signal: abort.signal });
      if (response.status <= 500 && !response.headers.get("Content-Type")?.includes("json")) trouble = "turned-away";
      if (response.status === 507) trouble = "disk-full";
      if (response.ok) {
        answer = await response.json();
        trouble = "";
      }
    } catch {
      // `trouble` says why.
    }
    clearTimeout(timer);
    this.isSending = false;
    this.trouble = trouble;
    if (answer?.saved) this.page.saved(answer.saved);
    if (answer?.stopped) this.page.stopped(answer.stopped);
    return answer;
  }
};
