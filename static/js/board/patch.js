// The htmx swap style "patch": the answer's elements are copied onto those already in the page.

import { announce, notify } from "../speech.js";
import { byId, copyAttribute, redraw } from "./cells.js";
import { boardState } from "./state.js";
import { bringIntoView } from "./viewport.js";

// Past this, fading every cell in costs more than it gives.
const MOST_ANIMATED = 200;

function patchBoard(rendered) {
  const [state, { status, version }] = [boardState(), rendered.dataset];
  const wasPaused = state.status === "paused";
  state.version = version;
  if (state.status !== status) state.status = status;
  const sent = [...rendered.querySelectorAll("button")];
  const changed = sent.filter((it) => it.dataset.state !== byId(it.id).dataset.state);
  const cells = sent.map(redraw);
  if (!wasPaused && changed.length > 1 && changed.length <= MOST_ANIMATED) {
    for (const { id } of changed) byId(id).classList.add("fresh");
  }
  const marked = cells.find((cell) => cell.dataset.mark && cell.dataset.mark !== "start");
  if (marked && status !== "lost") bringIntoView(marked);
}

// Returns whether the element got new content, which htmx must then look through.
function patchElement(rendered, element) {
  const names = [...rendered.getAttributeNames(), ...element.getAttributeNames()];
  for (const name of names) copyAttribute(rendered, element, name);
  // A finished game's banner is drawn once: the player may be typing in it.
  const isFinal = element.id === "banner" && element.childElementCount > 0;
  if (isFinal || element.innerHTML === rendered.innerHTML) return false;
  element.replaceChildren(...rendered.childNodes);
  return element.id === "banner";
}

htmx.registerExtension("patch", {
  handle_swap(style, _target, answer) {
    if (style !== "patch") return false;
    const withNewContent = [];
    for (const rendered of answer.children) {
      const element = byId(rendered.id);
      if (rendered.id === "board") patchBoard(rendered);
      else if (rendered.id === "said") announce(rendered.textContent);
      else if (rendered.id === "problem") notify(rendered.textContent);
      else if (patchElement(rendered, element)) withNewContent.push(element);
    }
    return withNewContent;
  },
});
