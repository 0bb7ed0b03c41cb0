// A small map of a board that does not fit the screen, with a box around the part in view.
//
// It stands in the panel, so it covers no cell. It is for the eye and the finger only: keys and
// screen readers scroll the board by moving the focus.

import { placeOf } from "./cells.js";

// The map follows the cells this many milliseconds late, so that no move's frame waits for it.
const DRAW_AFTER = 200;
const MARKUP = [
  '<svg class="overview" aria-hidden="true" hidden>',
  '<rect class="covered" width="100%" height="100%"/><path class="open"/><path class="flagged"/>',
  '<rect class="in-view"/></svg>',
].join("");
const LAYERS = { open: /^\d$|blank/, flagged: /flag|mine|exploded/ };

// Returns a path over those cells of a row that `isWanted`, with a rectangle for each run of them.
function pathOfRow(states, row, isWanted) {
  const signs = states.map((state) => (isWanted.test(state) ? "x" : " ")).join("");
  const rectangle = ({ index, 0: { length } }) => `M${index} ${row}h${length}v1h-${length}z`;
  return [...signs.matchAll(/x+/g)].map(rectangle).join("");
}

function setAttributes(element, values) {
  for (const [name, value] of Object.entries(values)) element.setAttribute(name, value);
}

// The map of the board in one `frame`.
export class Overview {
  #grid;
  #map;
  #timer = null;
  // The paths of each layer, row by row, and the rows that have changed since those were made.
  #paths = { open: [], flagged: [] };
  #staleRows = new Set();
  #changes = new MutationObserver((records) => {
    for (const { target } of records) this.#staleRows.add(placeOf(target)[0]);
    this.#timer ??= setTimeout(() => this.#drawCells(), DRAW_AFTER);
  });

  // A press or a drag on the map calls `onPoint([across, down])` with that position on the board.
  constructor(frame, onPoint) {
    const panel = frame.querySelector(".panel");
    panel.insertAdjacentHTML("afterbegin", MARKUP);
    [this.#grid, this.#map] = [frame.querySelector(".grid"), panel.firstElementChild];
    const point = ({ clientX, clientY }) => {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
        this.#map.getScreenCTM().inverse(),
      );
      onPoint([x, y]);
    };
    this.#map.addEventListener("pointerdown", (event) => {
      this.#map.setPointerCapture(event.pointerId);
      point(event);
    });
    this.#map.addEventListener("pointermove", (event) => {
      if (this.#map.hasPointerCapture(event.pointerId)) point(event);
    });
  }

  // Shows a board of `sides` cells, of which `size` are in view from `corner` on. All three are
  // [across, down].
  show(sides, [x, y], [width, height]) {
    const viewBox = `0 0 ${sides.join(" ")}`;
    if (this.#map.getAttribute("viewBox") !== viewBox) this.#map.setAttribute("viewBox", viewBox);
    setAttributes(this.#map.lastElementChild, { x, y, width, height });
    if (!this.#map.hasAttribute("hidden")) return;
    this.#map.removeAttribute("hidden");
    this.#changes.observe(this.#grid, { subtree: true, attributeFilter: ["data-state"] });
    this.#staleRows = new Set([...this.#grid.children].keys());
    this.#drawCells();
  }

  // Hides the map, which then costs a move nothing.
  hide() {
    this.#map.toggleAttribute("hidden", true);
    this.#changes.disconnect();
  }

  #drawCells() {
    this.#timer = null;
    for (const row of this.#staleRows) {
      const cells = [...this.#grid.children[row].querySelectorAll("button")];
      const states = cells.map((cell) => cell.getAttribute("data-state"));
      for (const [layer, isWanted] of Object.entries(LAYERS)) {
        this.#paths[layer][row] = pathOfRow(states, row, isWanted);
      }
    }
    this.#staleRows.clear();
    for (const [layer, rows] of Object.entries(this.#paths)) {
      this.#map.querySelector(`.${layer}`).setAttribute("d", rows.join(""));
    }
  }
}
