// The Details of a result, which stay open or shut from one game to the next in this browser.

import { showMarks } from "../board/viewport.js";
import { byId } from "../dom.js";
import { recall, remember } from "../storage.js";

const KEY = "result details";

// Opens the Details of the result on screen, if there is one and the player last left them open.
export function restoreDetails() {
  if (byId("rest") && recall("localStorage", KEY)) byId("rest").open = true;
}

// A click comes before the details change. Unlike `toggle`, it comes only from the player.
document.addEventListener("click", ({ target }) => {
  const rest = target.closest("#rest > summary")?.parentElement;
  if (!rest) return;
  remember("localStorage", KEY, !rest.open || null);
  requestAnimationFrame(() => {
    showMarks();
    rest.scrollIntoView({ block: "nearest" });
  });
});
