// Has the server review games, and updates Progress as it does. The latest games are reviewed at
// once, and all the others when the player presses the button.

import { showLocalDates } from "../dates.js";
import { byId } from "../dom.js";
import { fetchPage, oneAtATime, patchLive } from "../net/live.js";
import { sleep } from "../net/request.js";

const form = byId("reviews");
// This is the wait when the server has no time for reviews, or cannot be reached.
const REST = 5000;
let wantsAll = false;

function gamesLeft() {
  const { waiting, latest } = form.querySelector("[data-waiting]").dataset;
  return Number(wantsAll ? waiting : latest);
}

async function askOnce() {
  const asked = wantsAll ? fetchPage(form.action, { method: "POST" }) : fetchPage(location.href);
  const { response, page } = await asked;
  if (response?.status !== 200) return;
  showLocalDates(page);
  patchLive(page);
}

const reviewRest = oneAtATime(async () => {
  while (gamesLeft()) {
    const before = gamesLeft();
    if (!document.hidden) await askOnce();
    if (gamesLeft() === before) await sleep(REST);
  }
  if (form.querySelector("[data-waiting='0']")) form.querySelector("button").ariaDisabled = true;
});

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  wantsAll = true;
  form.querySelector("button").ariaDisabled = true;
  reviewRest();
});
if (form) reviewRest();
