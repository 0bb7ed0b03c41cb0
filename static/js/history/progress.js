// Has the server review games, and updates Progress as it does. The latest games are reviewed at
// once, and all the others when the player presses the button.

import { showLocalDates } from "../dates.js";
import { byId } from "../dom.js";
import { fetchPage, patchLive } from "../net/live.js";
import { sleep } from "../net/request.js";

const form = byId("reviews");
// This is the wait when the server has no time for reviews, or cannot be reached.
const REST = 5000;
let wantsAll = false;
let running = false;

function left() {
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

async function run() {
  if (running) return;
  running = true;
  while (left()) {
    const before = left();
    if (!document.hidden) await askOnce();
    if (left() === before) await sleep(REST);
  }
  running = false;
  if (form.querySelector("[data-waiting='0']")) form.querySelector("button").ariaDisabled = true;
}

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  wantsAll = true;
  form.querySelector("button").ariaDisabled = true;
  run();
});
if (form) run();
