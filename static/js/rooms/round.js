// Starts a member's page in a round. It shows a racer's waits, or others' moves on a shared board.

import { boardState } from "../board/cells.js";
import { byId } from "../dom.js";
import { versionOf } from "../game/outbox.js";
import { BETWEEN_MOVES, currentGame, isMoving } from "../game/page.js";
import { showAnswer } from "../game/show-answer.js";
import { currentCell } from "../input/focus.js";
import { parseFragment } from "../net/live.js";
import { isFromGame, post } from "../net/request.js";
import { announce } from "../words.js";
import { followRoom } from "./follow-room.js";
import { followBoard } from "./shared-board.js";

// Nobody can act on a change that appeared less than this long before their press.
const REACTION = 250;
const SEEING_THE_END = 2500;
const PAINTING_A_MOVE = 100;

// Makes each move name the version that the player was looking at when they began it.
function followVersions() {
  const shown = [[Number.NEGATIVE_INFINITY, boardState().version]];
  let pressedAt = 0;
  new MutationObserver(() => {
    shown.push([performance.now(), boardState().version]);
    if (shown.length > 200) shown.shift();
  }).observe(byId("board"), { attributeFilter: ["data-version"] });
  for (const type of ["mousedown", "pointerdown", "keydown", "click"]) {
    const note = ({ timeStamp, detail }) => {
      // A click with no press before it comes from a screen reader.
      if (type !== "click" || !detail) pressedAt = timeStamp;
    };
    window.addEventListener(type, note, { capture: true });
  }
  currentGame().versionSeen = () =>
    (shown.findLast(([at]) => at <= pressedAt - REACTION) ?? shown[0])[1];
}

// The server drops moves during a wait. This only shows how long it lasts.
function showWaits() {
  const advice = byId("advice");
  const sign = document.querySelector(".well").appendChild(document.createElement("div"));
  Object.assign(sign, { id: "wait", ariaHidden: true });
  let timer;
  const countDownTo = (end) => {
    const left = end - performance.now();
    clearTimeout(timer);
    if (left > 0) timer = setTimeout(countDownTo, left % 1000, end);
    sign.textContent = left > 0 ? Math.ceil(left / 1000) : "";
    const words = left > 0 && advice.querySelector(".words");
    if (words) words.textContent = words.textContent.replace(/\d+/, sign.textContent);
  };
  const follow = () => countDownTo(performance.now() + 1000 * (advice.dataset.later ?? 0));
  new MutationObserver(follow).observe(advice, { attributeFilter: ["data-later"] });
  follow();
}

// A racer's keys and screen reader are on the board before it opens, since then the clock runs.
function getReady() {
  if (boardState().status !== "ready" || document.activeElement !== document.body) return;
  currentCell().focus({ preventScroll: true, focusVisible: false });
  announce(byId("advice").textContent);
}

function showCells(fragment) {
  // The page's own clock is more exact than one that was rendered a moment ago.
  fragment.getElementById("clock").remove();
  showAnswer(fragment);
}

// An empty batch of moves that names no version is answered with the whole board.
async function fetchWhole() {
  const fields = { page: "names", first: 1, moves: "" };
  const answer = await post(byId("board").getAttribute("hx-post"), fields);
  if (!isFromGame(answer) || !answer.text) return false;
  // The answer to one of the player's moves may have overtaken this one.
  if (versionOf(answer) < Number(boardState().version)) return false;
  showCells(parseFragment(answer.text));
  return true;
}

const isShared = "shared" in byId("game").dataset;
if (isShared) followVersions();
else showWaits();
getReady();

const board = followBoard({
  showCells,
  fetchWhole,
  fetchChanges: () => currentGame().fetchChanges(),
  // Newer cells would have the answer to the player's own move dropped, and with it its words.
  isBusy: () => currentGame().awaitsAnswer,
});

followRoom({
  ...(isShared && board),
  movedAt: () => currentGame().actedAt,
  // Laying out a hundred rows of standings takes longer than a frame, and must not come between a
  // press and its paint.
  isBusy: () => !isShared && isMoving(PAINTING_A_MOVE),
  isPlaying: () => !currentGame().over && isMoving(BETWEEN_MOVES),
  // The end of a game stays in view for a moment before the results replace it.
  linger: () => {
    const game = currentGame();
    if (isShared && !game.over) return SEEING_THE_END;
    return Math.max(SEEING_THE_END - (performance.now() - game.endedAt), 0);
  },
});
