// The page's end of the link, which `__init__.py` describes. It keeps the whole view, and lays the
// server's secret over it only while that is fresh. So no code that draws can show a stale secret.
//
// It adds to the view:
//   link     "joining", "joined", "doubt" while the last message is stale, or "lost"
//   refusal  the server's own words, if it is there but will not let this page in
//   missed   how many commands came too late to be obeyed

const GIVE_UP_MS = 8000;
const RETRY_MS = 1000;

export class Link {
  view = {};
  #watchers = [];
  #socket;
  #public = {};
  #secret = {};
  #serversStamp = null;
  #secretsFrom = 0; // a message that was sent before this may bring no secret
  #freshUntil = 0;
  #sentAt = -Infinity;
  #timers = {};

  constructor() {
    // The timers of a page that is put away may stop, and it would come back with its old picture.
    document.addEventListener("visibilitychange", () => {
      if (this.isUp && Date.now() > this.#freshUntil) this.#public.link = "doubt";
      this.dropSecret();
    });
  }

  /** Calls `show(view)` whenever one of the space-separated `keys` changes. */
  watch(keys, show) {
    this.#watchers.push({ keys: keys.split(" "), show });
  }

  get isUp() {
    return this.view.link === "joined";
  }

  connect() {
    const address = new URL("socket", location.href);
    address.protocol = "ws:";
    this.#serversStamp = null;
    this.#socket = new WebSocket(address);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#giveUp();
    this.#after("silence", GIVE_UP_MS, () => this.#giveUp());
  }

  /** The server obeys it only if it arrives fresh. Nothing is kept to be sent later. */
  send(action, details = {}) {
    this.#transmit({ do: action, ...details });
  }

  /** Hides the secret at once, until the server has heard all that was sent and allows it again. */
  dropSecret() {
    this.#secretsFrom = Date.now();
    this.#secret = {};
    this.#show();
  }

  #receive({ at, heard, news, secret, missed }) {
    if (this.#serversStamp === null) this.#startAfresh(news.limits);
    this.#serversStamp = at;
    this.#after("silence", GIVE_UP_MS, () => this.#giveUp()); // a stalled link is never closed
    Object.assign(this.#public, news, { missed });

    const { beat_s, stale_s, secret_s } = this.#public.limits;
    // More often than the beat, but not for every frame.
    if (heard === null || performance.now() - this.#sentAt >= 500 * beat_s) this.#transmit();
    const freshMs = msLeft(heard, stale_s);
    if (freshMs > 0) {
      this.#public.link = "joined";
      this.#doubtAfter(freshMs);
    }
    const secretMs = msLeft(heard, secret_s);
    const isAllowed = secretMs > 0 && heard > this.#secretsFrom && !document.hidden;
    this.#secret = isAllowed ? secret : {};
    this.#after("secret", secretMs, () => {
      this.#secret = {};
      this.#show();
    });
    this.#show();
  }

  /** It may be another server, so all of the view is drawn again. */
  #startAfresh({ stale_s }) {
    this.#public = { link: "joining", refusal: "" };
    this.view = {};
    this.#secretsFrom = 0;
    this.#doubtAfter(1000 * stale_s);
  }

  #doubtAfter(ms) {
    this.#freshUntil = Date.now() + ms;
    this.#after("doubt", ms, () => this.#show({ link: "doubt" }));
  }

  #show(news = {}) {
    const old = this.view;
    this.view = { ...Object.assign(this.#public, news), ...this.#secret };
    for (const { keys, show } of this.#watchers) {
      if (keys.some((key) => differs(this.view[key], old[key]))) show(this.view);
    }
  }

  #transmit(command) {
    if (this.#socket.readyState !== WebSocket.OPEN || this.#serversStamp === null) return;
    this.#sentAt = performance.now();
    this.#socket.send(JSON.stringify({ at: Date.now(), heard: this.#serversStamp, command }));
  }

  async #giveUp() {
    Object.values(this.#timers).forEach(clearTimeout);
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#secret = {};
    this.#show({ link: "lost" });
    this.#show({ refusal: await refusal() });
    this.#after("retry", RETRY_MS, () => this.connect());
  }

  #after(name, ms, action) {
    clearTimeout(this.#timers[name]);
    this.#timers[name] = setTimeout(action, ms);
  }
}

/** How much longer a message is fresh. The wall clock is the one that runs while a phone sleeps. */
function msLeft(heard, limitS) {
  const ageMs = heard === null ? Infinity : Date.now() - heard;
  const wasClockSetBack = ageMs < 0;
  return wasClockSetBack ? 0 : Math.max(1000 * limitS - ageMs, 0);
}

/** A secret comes whole with each message, and a screen reader must not hear it each time. */
function differs(first, second) {
  return first !== second && JSON.stringify(first) !== JSON.stringify(second);
}

/** A browser never says why a socket failed, so this asks at the same address. */
async function refusal() {
  try {
    const answer = await fetch("socket", { signal: AbortSignal.timeout(GIVE_UP_MS) });
    return [403, 503].includes(answer.status) ? await answer.text() : "";
  } catch {
    return "";
  }
}
