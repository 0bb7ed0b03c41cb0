// Keeps the daily's page up to date, and takes it on to the new day at midnight.

import { sleep } from "../game/protocol.js";
import { fetchNews, listen, oneAtATime } from "../net/live.js";

// Nobody needs a ranking sooner, and a whole school may be looking at it.
const REST = 2000;
const CONTROLS = "a, button, input, summary";

const { stream, news: url, today } = document.getElementById("days").dataset;
const partsOf = (page) => [...page.querySelectorAll("[data-live]")];
// Each part as the server last sent it. What is on screen may differ, as by an opened form.
const sent = new Map(partsOf(document).map((part) => [part.id, part.innerHTML]));

// When the page's day ends, by the browser's calendar clock, which runs on while a device sleeps.
// Null for a day that is over.
function endOfDay(page) {
  const { left } = page.getElementById("days").dataset;
  return left === undefined ? null : Date.now() + Number(left);
}

let endsAt = endOfDay(document);
const openedOnToday = endsAt !== null;

// Whether a nickname has been typed and not yet accepted.
const holdsDraft = (part) =>
  part.querySelector("[role=alert]") ||
  [...part.querySelectorAll("[name=nickname]")].some((it) => it.value !== it.defaultValue);

function patch(fresh) {
  const part = document.getElementById(fresh.id);
  if (sent.get(part.id) === fresh.innerHTML || holdsDraft(part)) return;
  sent.set(part.id, fresh.innerHTML);
  const focused = part.querySelector(":focus");
  part.replaceChildren(...fresh.childNodes);
  const sameControl = [...part.querySelectorAll(CONTROLS)].find((it) => it.isEqualNode(focused));
  sameControl?.focus({ preventScroll: true });
}

const refresh = oneAtATime(async () => {
  if (document.hidden) return;
  const { status, news } = await fetchNews(url);
  if (status === 200) {
    endsAt = endOfDay(news);
    if (openedOnToday && endsAt === null && !holdsDraft(document)) location.replace(today);
    else partsOf(news).forEach(patch);
  }
  await sleep(REST);
});

listen(stream, refresh);
setInterval(() => endsAt !== null && Date.now() >= endsAt && refresh(), 1000);
