// The results of a room's last round, and the steps of the proof at its trickiest spot.

import { byId, patch } from "../dom.js";
import { fetchPage, oneAtATime } from "../net/live.js";
import { announce } from "../words.js";

const TRY_AGAIN_AFTER = 3;

let url = byId("room").dataset.room + location.search;
let isStepping = false;
let timer;

// Fetches the results again, and shows them in place.
export const refreshResults = oneAtATime(async () => {
  clearTimeout(timer);
  const { page } = await fetchPage(url);
  if (!page?.getElementById("results")) return refreshAfter(TRY_AGAIN_AFTER);
  page.getElementById("results").querySelector("details")?.toggleAttribute("open", isListOpen());
  patch(page.getElementById("results"));
  const spot = page.getElementById("trickiest");
  if (spot && byId("trickiest")) patch(spot, byId("trickiest"));
  else byId("trickiest")?.remove();
  if (isStepping && byId("proof")) {
    // The button that was pressed may be gone, and Enter should then go on through the steps.
    if (document.activeElement === byId("trickiest")) byId("next-step")?.focus();
    const parts = byId("proof").querySelectorAll(".words, .spoken");
    announce([...parts].map((part) => part.textContent).join(" "));
  }
  isStepping = false;
  refreshAfter(byId("trickiest")?.dataset.later);
});

const isListOpen = () => Boolean(byId("results").querySelector("details[open]"));

function refreshAfter(seconds) {
  if (seconds !== undefined) timer = setTimeout(refreshResults, 1000 * Math.max(seconds, 1));
}

byId("trickiest")?.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-study]");
  if (!link) return;
  event.preventDefault();
  [url, isStepping] = [link.href, true];
  refreshResults();
});
refreshAfter(byId("trickiest")?.dataset.later);
