// Keeping an open page up to date, by an event stream or else by polling.

import { byId, patchContent } from "../dom.js";
import { request, sleep } from "./request.js";

const POLL_EVERY = 1500;
// This is often enough that a host whose tab is hidden does not count as gone.
const POLL_HIDDEN_EVERY = 20_000;
const TRY_STREAM_EVERY = 30_000;
// The server sends something at least every 25 s, so a stream that is silent for longer is dead.
const SILENT_FOR = 35_000;
// Nobody needs a ranking more often, and a whole school may be looking at it.
const REST = 2000;

// Calls `onChange(data)` for each event on the stream at `url`, with "" for a ping. While the stream
// is down or the tab is hidden, it calls `onChange()` on a timer instead.
export function listenForChanges(url, onChange) {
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
      onChange(data);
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
    onChange();
  }, POLL_EVERY);
  for (const type of ["visibilitychange", "online", "pageshow"]) {
    window.addEventListener(type, ({ persisted }) => persisted === false || open());
  }
  window.addEventListener("pagehide", close);
  open();
}

// Returns a function that runs the async `work`, never twice at once. Calls that come during a run
// lead to one more run after it.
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

// Fetches a page, and returns the answer with its markup parsed as the document `page`. That is
// missing if no answer came.
export async function fetchPage(url, options) {
  // With this header, the answer leaves the cookie as it is.
  const headers = { "X-Requested-With": "fetch" };
  const answer = await request(url, { headers, ...options });
  const page = answer.response && new DOMParser().parseFromString(answer.text, "text/html");
  return { ...answer, page };
}

// Returns markup from the server as a fragment of elements that are not yet on the page.
export const parseFragment = (html) =>
  Object.assign(document.createElement("template"), { innerHTML: html }).content;

const liveParts = (page) => [...page.querySelectorAll("[data-live]")];
// Each part as the server last sent it. What is on screen may differ, as when a form is opened.
const lastSent = new Map(liveParts(document).map((part) => [part.id, part.innerHTML]));

const holdsFocus = (part) => part.matches("select:focus") || part.querySelector(":focus");

// Patches each `data-live` element that has changed in the fetched `page`. It skips those for which
// `isInUse(element)` is true: by default, those that hold the focus.
export function patchLive(page, isInUse = holdsFocus) {
  for (const rendered of liveParts(page)) {
    const part = byId(rendered.id);
    if (!part || lastSent.get(part.id) === rendered.innerHTML || isInUse(part)) continue;
    lastSent.set(part.id, rendered.innerHTML);
    patchContent(rendered);
  }
}

// After each message on the event stream `stream`, fetches `url` and passes the page to `show`. It
// does so only in a visible tab, and at most every two seconds. Returns a function that asks for
// such a fetch without a message.
export function followPage(stream, url, show) {
  const refresh = oneAtATime(async () => {
    if (document.hidden) return;
    const { response, page } = await fetchPage(url);
    if (response?.status === 200) show(page);
    await sleep(REST);
  });
  listenForChanges(stream, refresh);
  return refresh;
}
