// The htmx swap style "patch": the answer's elements are copied onto those already in the page.

import { copyAttribute, redraw } from "./cells.js";
import { setClock } from "./clock.js";
import { announce, notify } from "./speech.js";
import { bringIntoView } from "./viewport.js";

// Past this, fading every cell in costs more than it gives.
const MOST_ANIMATED = 200;

function copyAttributes(from, to, names = [...from.getAttributeNames(), ...to.getAttributeNames()]) {
  for (const name of names) copyAttribute(from, to, name);
}

function patchBoard(rendered, board) {
  const wasPaused = board.dataset.status === "paused";
  copyAttributes(rendered, board, ["data-status", "data-version", "data-held"]);
  const cells = [...rendered.querySelectorAll("button")].map(redraw);
  if (!wasPaused && cells.length > 1 && cells.length <= MOST_ANIMATED) {
    for (const cell of cells) cell.classList.add("fresh");
  }
  const marked = cells.find((cell) => cell.dataset.mark && cell.dataset.mark !== "start");
  if (marked && board.dataset.status !== "lost") bringIntoView(marked);
}

// Returns whether the element got new content, which htmx must then look through.
function patchElement(rendered, element) {
  copyAttributes(rendered, element);
  // A finished game's banner is drawn once: the player may be typing in it.
  const isFinal = element.id === "banner" && element.childElementCount > 0;
  if (isFinal || element.innerHTML === rendered.innerHTML) return false;
  element.replaceChildren(...rendered.childNodes);
  return element.id === "banner";
}

htmx.registerExtension("patch", {
  handle_swap(style, board, answer) {
    if (style !== "patch") return false;
    const withNewContent = [];
    for (const rendered of answer.children) {
      const element = document.getElementById(rendered.id);
      if (element === board) patchBoard(rendered, board);
      else if (rendered.id === "said") announce(rendered.textContent);
      else if (rendered.id === "problem") notify(rendered.textContent);
      else if (patchElement(rendered, element)) withNewContent.push(element);
    }
    setClock();
    return withNewContent;
  },
});
