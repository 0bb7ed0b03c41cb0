// Hearing that something has changed. The server only nudges; the page then asks what it was.

import { request } from "./request.js";

const POLL_EVERY = 1500;
// Often enough that a host whose tab is hidden does not count as gone.
const POLL_HIDDEN_EVERY = 20_000;
const TRY_STREAM_EVERY = 30_000;
// The server nudges at least every 25 s, so a stream that is silent for longer is dead.
const SILENT_FOR = 35_000;

// Calls `onNudge(what)`. Without a stream it calls that on a timer, with nothing.
export function listen(url, onNudge) {
  let [stream, triedAt, heardAt, polledAt] = [null, 0, Number.NEGATIVE_INFINITY, performance.now()];

  function close() {
    stream?.close();
    [stream, heardAt] = [null, Number.NEGATIVE_INFINITY];
  }

  // A browser has six connections to a host, so only a tab in view holds one for this.
  function open() {
    close();
    triedAt = performance.now();
    if (document.hidden) return;
    stream = new EventSource(url);
    stream.onmessage = ({ data }) => {
      heardAt = performance.now();
      onNudge(data);
    };
    stream.onerror = () => {
      heardAt = Number.NEGATIVE_INFINITY;
    };
  }

  setInterval(() => {
    const now = performance.now();
    if (now - heardAt < SILENT_FOR) return;
    if (now - triedAt > TRY_STREAM_EVERY) open();
    if (document.hidden && now - polledAt < POLL_HIDDEN_EVERY) return;
    polledAt = now;
    onNudge();
  }, POLL_EVERY);
  for (const type of ["visibilitychange", "online", "pageshow"]) {
    window.addEventListener(type, ({ persisted }) => persisted === false || open());
  }
  window.addEventListener("pagehide", close);
  open();
}

// Wraps `work` so that one call runs at a time, and one more follows any that came meanwhile.
export function oneAtATime(work) {
  let [running, again] = [false, false];
  return async () => {
    again = true;
    if (running) return;
    running = true;
    while (again) {
      again = false;
      await work().catch(reportError);
    }
    running = false;
  };
}

// Returns the answer, its status and its markup. The status is 0 if none came.
export async function fetchNews(url, options) {
  const { response, text } = await request(url, options);
  if (!response) return { status: 0 };
  const news = new DOMParser().parseFromString(text, "text/html");
  return { response, status: response.status, news, url: response.url };
}

// Copies in the parts that have changed, but none that the player is in the middle of using.
export function patchLive(news) {
  for (const fresh of news.querySelectorAll("[data-live]")) {
    const old = document.getElementById(fresh.id);
    if (!old || old.innerHTML === fresh.innerHTML) continue;
    if (old.matches("select:focus") || old.querySelector(":focus")) continue;
    const { value } = old;
    old.replaceChildren(...fresh.childNodes);
    if (value) old.value = value;
  }
}
