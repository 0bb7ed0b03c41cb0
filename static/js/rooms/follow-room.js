// Keeps a room's page up to date, and loads the next one when a round begins or ends.

import { byId } from "../board/cells.js";
import { isRefusal } from "../game/protocol.js";
import { fetchNews, listen, oneAtATime, patchLive } from "../net/live.js";
import { announce, notify, withdraw } from "../speech.js";
import { say } from "../words.js";

const SPREAD_PER_PLAYER = 40;

const linesOf = (page) =>
  new Map(
    [...page.querySelectorAll("#standings li")].map(({ dataset }) => [dataset.member, dataset]),
  );

// `onBoard()` is called when the shared board may have changed. `linger()` gives how many
// milliseconds the page should stay before the next one replaces it.
export function followRoom({ onBoard, linger = () => 0 } = {}) {
  const { news: url, stream, room, me } = byId("room").dataset;
  const state = byId("room-state");
  let [ticker, leaving] = [null, false];

  function moveOn() {
    if (leaving) return;
    leaving = true;
    // Not a reload, which after a refused form would post it again.
    setTimeout(() => location.replace(room), linger());
  }

  function markMe(page) {
    page.querySelector(`#standings [data-member="${me}"]`)?.setAttribute("aria-current", "true");
  }

  // Only what a player could act on is spoken: who came, and the first finishes.
  function tell(before, now, { textContent: state }) {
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
    const { response, news } = await fetchNews(url, { redirect: "manual" });
    if (isRefusal(response)) return moveOn();
    const fresh = news?.getElementById("room-state");
    // With a board, the outbox says when the server is away.
    if (!fresh) return onBoard || notify(say("lostRoom"));
    withdraw(say("lostRoom"));
    if (fresh.dataset.scene !== state.dataset.scene) return moveOn();
    markMe(news);
    tell(linesOf(document), linesOf(news), fresh);
    countDown(fresh.dataset.left);
    patchLive(news);
  });

  document.addEventListener("submit", (event) => {
    const { question } = event.target.dataset;
    if (question && !confirm(question)) event.preventDefault();
  });
  markMe(document);
  countDown(state.dataset.left);
  listen(stream, (what) => {
    if (what !== "progress") onBoard?.();
    // A crowd that all asked at once would hold up its own moves.
    const spread = what === "progress" ? SPREAD_PER_PLAYER * byId("standings").children.length : 0;
    if (what !== "board") setTimeout(refresh, Math.random() * spread);
  });
}
