// Keeps a server's event stream open while the page is in view.
//
// It is read with fetch: EventSource hides the keep-alives that show a dead connection, and ignores Retry-After.
"use strict";

window.EventStream = class EventStream {
  static SILENT_MS = 45_000;
  // A proxy that holds a stream back lets nothing through at all.
  static FIRST_SIGN_MS = 8000;
  static FIRST_RETRY_MS = 1000;
  static LONGEST_RETRY_MS = 30_000;
  static MAKE_ROOM_MS = 10 * 60_000;

  /** `onLost()` is called when the page may have missed something, and has to ask for itself. */
  constructor(address, onMessage, onLost) {
    Object.assign(this, { address, onMessage, onLost, isOpen: false, failures: 0 });
  }

  start() {
    this.listening = new AbortController();
    const { signal } = this.listening;
    const reopen = () => {
      if (!this.isOpen && !document.hidden) this.onLost();
      this.open();
    };
    document.addEventListener("visibilitychange", reopen, { signal });
    addEventListener("online", reopen, { signal });
    addEventListener("offline", () => this.connection?.abort(), { signal });
    addEventListener("pageshow", (event) => event.persisted && reopen(), { signal });
    addEventListener("pagehide", () => this.close(), { signal });
    this.open();
  }

  stop() {
    this.listening.abort();
    this.close();
  }

  close() {
    clearTimeout(this.retry);
    this.connection?.abort();
    this.connection = null;
  }

  /** Gives up the connection for a while. Six windows in view would take all that a browser has, and nothing could load. */
  makeRoom() {
    this.close();
    this.isOpen = false;
    this.retry = setTimeout(() => this.open(), EventStream.MAKE_ROOM_MS);
  }

  // A browser has six connections to a host, so a hidden page keeps none.
  async open() {
    this.close();
    if (document.hidden || this.isNotOffered) return;
    const connection = new AbortController();
    this.connection = connection;
    const { status, wait, hasEnded } = await this.read(connection);
    if (connection !== this.connection) return;
    this.isNotOffered = status === 204;
    this.failures += 1;
    // One that the server ended after working well is simply opened again.
    const isRenewed = hasEnded && this.failures === 1;
    if (!isRenewed && (this.isOpen || (this.failures === 1 && !this.isNotOffered))) {
      this.isOpen = false;
      if (!wait) this.onLost();
    }
    const backOff = Math.min(EventStream.FIRST_RETRY_MS * 2 ** (this.failures - 1), EventStream.LONGEST_RETRY_MS);
    this.retry = setTimeout(() => this.open(), wait || backOff * (0.5 + Math.random() / 2));
  }

  async read(connection) {
    let watch = setTimeout(() => connection.abort(), EventStream.FIRST_SIGN_MS);
    try {
      const headers = { Accept: "text/event-stream", "Accept-Language": document.documentElement.lang };
      const response = await fetch(this.address, { headers, cache: "no-store", signal: connection.signal });
      if (response.status !== 200 || !response.headers.get("Content-Type")?.startsWith("text/event-stream"))
        return { status: response.status, wait: response.headers.get("Retry-After") * 1000 };
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let unread = "";
      for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        clearTimeout(watch);
        watch = setTimeout(() => connection.abort(), EventStream.SILENT_MS);
        this.lastSignAt = Date.now();
        const lines = (unread + piece.value).split("\n");
        unread = lines.pop();
        for (const line of lines.filter((each) => each.startsWith("data:"))) {
          Object.assign(this, { isOpen: true, failures: 0 });
          this.onMessage(JSON.parse(line.slice("data:".length)));
        }
      }
      return { hasEnded: true };
    } catch {
      return {};
    } finally {
      clearTimeout(watch);
    }
  }
};
