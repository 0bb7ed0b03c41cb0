// Starts a room's lobby, and the page for watching a round.

import { patchBoard } from "../board/patch-board.js";
import { byId, patchContent } from "../dom.js";
import { fetchPage } from "../net/live.js";
import { followRoom } from "./follow-room.js";
import { refreshResults } from "./results.js";
import { followBoard } from "./shared-board.js";

let ticker;

// Runs the watched board's clock on from the reading that the server has just given it.
function runClock() {
  const began = performance.now() - Number(byId("clock").dataset.ms);
  const draw = () => {
    const time = performance.now() - began;
    byId("clock").textContent = Math.floor(time / 1000);
    ticker = setTimeout(draw, 1000 - (time % 1000));
  };
  clearTimeout(ticker);
  if (byId("board").dataset.status === "playing") draw();
}

function showCells(fragment) {
  patchContent(fragment.getElementById("mines-left"));
  patchBoard(fragment.getElementById("board"));
}

// Returns whether the fetched `page` had a board to show.
function showWatched(page) {
  const watched = page?.getElementById("watched");
  if (!watched) return false;
  patchContent(watched);
  runClock();
  return true;
}

const fetchChanges = async () => showWatched((await fetchPage(byId("room").dataset.news)).page);
const board = followBoard({ showCells, fetchChanges, fetchWhole: fetchChanges });

if (byId("watched")) {
  runClock();
  followRoom({ ...board, onNews: showWatched });
} else followRoom({ onNames: refreshResults });
