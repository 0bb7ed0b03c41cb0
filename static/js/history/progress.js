// Progress fills in as games are reviewed: the latest ones unasked, and all of them at a press.

import { showLocalDates } from "../dates.js";
import { sleep } from "../game/protocol.js";
import { fetchNews, patchLive } from "../net/live.js";

const form = document.getElementById("reviews");
// When the server has no time for reviews, or cannot be reached.
const REST = 5000;
let wantsAll = false;
let running = false;

function left() {
  const { waiting, latest } = form.querySelector("[data-waiting]").dataset;
  return Number(wantsAll ? waiting : latest);
}

async function askOnce() {
  const asked = wantsAll ? fetchNews(form.action, { method: "POST" }) : fetchNews(location.href);
  const { status, news } = await asked;
  if (status !== 200) return;
  showLocalDates(news);
  patchLive(news);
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
