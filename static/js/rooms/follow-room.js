// The live parts of a room's pages.

import { byId } from "../dom.js";
import { fetchPage, listenForChanges, oneAtATime, patchLive } from "../net/live.js";
import { isRefusal } from "../net/request.js";
import { announce, notify, say, withdraw } from "../words.js";

const SPREAD_PER_PLAYER = 40;

const standingsOf = (page) =>
  new Map(
    [...page.querySelectorAll("#standings li")].map(({ dataset }) => [dataset.member, dataset]),
  );

// Keeps a room's page up to date, and loads the next page when a round begins or ends. It calls
// `onBoard()` when the shared board may have changed. `linger()` returns how many milliseconds to
// wait before loading the next page.
export function followRoom({ onBoard, linger = () => 0 } = {}) {
  const { news: url, stream, room, me } = byId("room").dataset;
  const state = byId("room-state");
  let [ticker, leaving] = [null, false];

  function loadNextPage() {
    if (leaving) return;
    leaving = true;
    // A reload would post a refused form again.
    setTimeout(() => location.replace(room), linger());
  }

  function markMe(page) {
    page.querySelector(`#standings [data-member="${me}"]`)?.setAttribute("aria-current", "true");
  }

  // Only what a player could act on is spoken: who came, and the first finishes.
  function announceChanges(before, now, { textContent: state }) {
    const came = [...now].filter(([member]) => !before.has(member));
    const won = [...now].filter(([, it]) => it.status === "won" && it.progress === "100");
    const first = won.slice(0, 3).findLast(([at]) => before.get(at)?.status !== "won");
    if (first && first[0] !== me) announce(`${say("finished", first[1])} ${state}`);
    else if (came.length && now.size <= 12) announce(say("joined", came[0][1]));
  }

  function countDown(seconds) {
    clearInterval(ticker);
    if (seconds === undefined) return;
    const end = performance.now() + 1000 * seconds;
    ticker = setInterval(() => {
      const left = Math.max(Math.ceil((end - performance.now()) / 1000), 0);
      state.textContent = say("endsIn", { seconds: left });
      if (left === 10) announce(state.textContent);
      if (!left) refresh();
    }, 1000);
  }

  const refresh = oneAtATime(async () => {
    const answer = await fetchPage(url, { redirect: "manual" });
    if (isRefusal(answer)) return loadNextPage();
    const { page } = answer;
    const fresh = page?.getElementById("room-state");
    // On a page with a board, the game's connection already says when the server is down.
    if (!fresh) return onBoard || notify(say("lostRoom"));
    withdraw(say("lostRoom"));
    if (fresh.dataset.scene !== state.dataset.scene) return loadNextPage();
    markMe(page);
    announceChanges(standingsOf(document), standingsOf(page), fresh);
    countDown(fresh.dataset.left);
    patchLive(page);
  });

  document.addEventListener("submit", (event) => {
    const { question } = event.target.dataset;
    if (question && !confirm(question)) event.preventDefault();
  });
  markMe(document);
  countDown(state.dataset.left);
  listenForChanges(stream, (what) => {
    if (what !== "progress") onBoard?.();
    // Requests are spread out, since a crowd that all asked at once would hold up its own moves.
    const spread = what === "progress" ? SPREAD_PER_PLAYER * byId("standings").children.length : 0;
    if (what !== "board") setTimeout(refresh, Math.random() * spread);
  });
}
