// Starts a room's lobby, and the page for watching a round.

import { byId, patchCell, patchContent } from "../dom.js";
import { fetchPage } from "../net/live.js";
import { followRoom } from "./follow-room.js";
import { followBoard } from "./shared-board.js";

function showCells(fragment) {
  for (const cell of fragment.querySelectorAll("#board button")) patchCell(cell);
  byId("board").dataset.version = fragment.getElementById("board").dataset.version;
}

// Returns whether the fetched `page` had a board to show.
function showWatched(page) {
  const watched = page?.getElementById("watched");
  if (watched) patchContent(watched);
  return Boolean(watched);
}

const fetchChanges = async () => showWatched((await fetchPage(byId("room").dataset.news)).page);
const board = followBoard({ showCells, fetchChanges, fetchWhole: fetchChanges });

followRoom(byId("watched") ? { ...board, onNews: showWatched } : {});
