// Keeps the daily's page up to date, and takes it on to the new day at midnight.

import { byId } from "../dom.js";
import { followPage, patchLive } from "../net/live.js";

const { stream, news, today } = byId("days").dataset;

// Returns when the page's day ends, or null for a day that is over. It goes by `Date.now()`, which
// runs on while a device sleeps.
function endOfDay(page) {
  const { left } = page.getElementById("days").dataset;
  return left === undefined ? null : Date.now() + Number(left);
}

let endsAt = endOfDay(document);
const openedOnToday = endsAt !== null;

// Returns whether a nickname has been typed and not yet accepted.
const holdsDraft = (part) =>
  part.querySelector("[role=alert]") ||
  [...part.querySelectorAll("[name=nickname]")].some((it) => it.value !== it.defaultValue);

const refresh = followPage(stream, news, (page) => {
  endsAt = endOfDay(page);
  if (openedOnToday && endsAt === null && !holdsDraft(document)) location.replace(today);
  else patchLive(page, holdsDraft);
});
setInterval(() => endsAt !== null && Date.now() >= endsAt && refresh(), 1000);
