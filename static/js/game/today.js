// The line that sums up today's play. It is fetched when a game appears or ends, and never for a
// move. Only the browser knows when the player's day began.

import { boardState, isOver } from "../board/cells.js";
import { byId, patchContent } from "../dom.js";
import { fetchPage, oneAtATime } from "../net/live.js";

const LOOK_EVERY = 10_000;
const midnight = () => new Date().setHours(0, 0, 0, 0);
// The line's element, and the state of the game and the day for which it was last fetched.
let shown = {};

const refresh = oneAtATime(async () => {
  const line = byId("today");
  if (!line || document.hidden) return;
  const now = { line, over: isOver(boardState().status), since: midnight() };
  if (Object.keys(now).every((name) => now[name] === shown[name])) return;
  const url = new URL(line.dataset.url, location.href);
  url.searchParams.set("since", now.since);
  const { response, page } = await fetchPage(url.href);
  const rendered = response?.status === 200 && page.getElementById("today");
  if (!rendered || line !== byId("today")) return;
  patchContent(rendered);
  shown = now;
});

// A new game keeps the old words until the new ones arrive, so that the line does not blink.
function onNewGame() {
  const line = byId("today");
  if (line && line !== shown.line && line.dataset.url === shown.line?.dataset.url) {
    line.textContent = shown.line.textContent;
  }
  refresh();
}

const around = byId("game").parentElement;
new MutationObserver(onNewGame).observe(around, { childList: true });
new MutationObserver(refresh).observe(around, { subtree: true, attributeFilter: ["data-mood"] });
document.addEventListener("visibilitychange", () => {
  // Games may have been played in another tab meanwhile.
  shown.since = null;
  refresh();
});
// This notices midnight, even after sleep, and tries again if the server could not be reached.
setInterval(refresh, LOOK_EVERY);
refresh();
