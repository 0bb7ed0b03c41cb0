// Scrolling and zooming a board that does not fit the screen.

import { byId } from "../dom.js";
import { recall, remember } from "../storage.js";
import { boardShape, placeOf } from "./cells.js";

// Cells are shrunk no further than this to get a hint's or a verdict's into view together.
const SMALLEST_FOR_MARKS = 12;
// Once a game is lost there is nothing to tap, so the whole of an expert board may be shown.
const SMALLEST_AFTER_LOSS = 6;
const [SMALLEST_ZOOMED, LARGEST_ZOOMED] = [16, 96];
// If not all marked cells fit in view, these matter most.
const ANSWER = '[data-state="exploded"], [data-mark]:not([data-mark="clue"], [data-mark^="known"])';

// Returns whether a wide board is turned for a narrow screen, so that its rows run downwards.
export const isUpright = () => getComputedStyle(byId("grid")).display === "flex";

// Controls which part of the board is in view, and how large its cells are.
//
// A position is [across, down] as the board stands on screen, measured in cells.
export class Viewport {
  #board = byId("board");
  #frame = this.#board.closest(".frame");
  #grid = byId("grid");
  #shape;
  #zoomKey;
  #positionKey;
  #isShrunk = false;
  #windowWidth = innerWidth;
  #lookingAt = null; // As [column, row], which a turn of the phone leaves as they are.

  // `name` is the key under which this board's position is saved for a reload.
  constructor(name) {
    const [rows, cols] = boardShape();
    this.#shape = [cols, rows];
    this.#zoomKey = `zoom ${cols}x${rows} ${document.documentElement.dataset.cellSize}`;
    this.#positionKey = `place ${name}`;
    const zoomed = recall("localStorage", this.#zoomKey);
    if (zoomed) this.#resize("--zoomed", zoomed);
    const edges = this.#shadeEdges();
    this.#frame.toggleAttribute("data-fitted", edges.length === 0);
    this.#board.addEventListener("scroll", () => this.#trackView(this.#centre), { passive: true });
    this.#board.addEventListener("pointerdown", ({ target }) => {
      if (target.name === "cell") this.#lookingAt = placeOf(target).reverse();
    });
    const observer = new ResizeObserver(() => this.#trackView());
    for (const element of [this.#board, this.#grid]) observer.observe(element);
  }

  // Returns the width of a cell on screen, in pixels.
  get cellSize() {
    return this.#grid.getBoundingClientRect().width / this.#onScreen(this.#shape)[0];
  }

  // Scrolls to the position that was saved for this board, or if there is none centres `cell`.
  restorePosition(cell) {
    const place = recall("sessionStorage", this.#positionKey);
    this.#centreOn(place ?? this.#positionOf(cell).map((at) => at + 0.5));
  }

  // Saves the scroll position, for when this tab loads the same board again.
  savePosition() {
    remember("sessionStorage", this.#positionKey, this.#centre);
  }

  // Brings the cells that a hint or a verdict marks into view, shrinking the cells if need be. It
  // first undoes any such shrinking for earlier marks.
  showMarks() {
    const marked =
      '[data-mark]:not([data-mark="start"], [data-mark^="earlier"]), [data-state="exploded"]';
    const cells = [...this.#grid.querySelectorAll(marked)];
    this.#shrinkTo(null);
    const answers = cells.filter((cell) => cell.matches(ANSWER));
    const fatal = cells.filter((cell) => cell.dataset.state === "exploded");
    const choices = [cells, answers, fatal, answers.slice(0, 1), cells.slice(0, 1)];
    for (const box of choices.filter((it) => it.length).map((it) => this.#boxAround(it))) {
      const room = this.#visibleSize;
      const size = Math.min(...box.map(([from, to], axis) => room[axis] / (to - from)));
      if (size < (fatal.length ? SMALLEST_AFTER_LOSS : SMALLEST_FOR_MARKS)) continue;
      if (size < this.cellSize) this.#shrinkTo(Math.floor(size));
      this.#scrollTo(box);
      return;
    }
  }

  // Scrolls just far enough to show a cell and its neighbours.
  showCell(cell) {
    this.#scrollTo(this.#boxAround([cell]));
  }

  // Zooms to cells of `size` pixels, within limits, and remembers that for boards of this shape.
  // The board's position `anchor` ends up at the window's point `client`.
  zoom(size, anchor, client) {
    const sides = this.#onScreen(this.#shape);
    // Any board may be zoomed out until all of it shows, unless its cells would be too small.
    const whole = Math.max(
      this.#frame.parentElement.clientWidth / sides[0] - 1,
      SMALLEST_FOR_MARKS,
    );
    const least = Math.min(SMALLEST_ZOOMED, whole);
    const zoomed = Math.round(Math.min(Math.max(size, least), LARGEST_ZOOMED));
    this.#isShrunk = false;
    this.#resize("--framed", null);
    this.#resize("--zoomed", zoomed);
    remember("localStorage", this.#zoomKey, zoomed);
    const now = this.positionAt(client);
    this.#board.scrollBy(...anchor.map((at, axis) => (at - now[axis]) * zoomed));
  }

  // Returns the board's position at a point of the window.
  positionAt([x, y]) {
    const { left, top } = this.#grid.getBoundingClientRect();
    return [x - left, y - top].map((pixels) => pixels / this.cellSize);
  }

  // Notes where the player is looking, or scrolls back there if the window's width has changed.
  #trackView(position) {
    if (innerWidth !== this.#windowWidth) {
      this.#windowWidth = innerWidth;
      if (this.#lookingAt) this.#centreOn(this.#onScreen(this.#lookingAt));
      this.showMarks();
    } else if (position) {
      this.#lookingAt = this.#onScreen(position);
    }
    this.#shadeEdges();
  }

  get #visibleSize() {
    return [this.#board.clientWidth, this.#board.clientHeight];
  }

  get #scrolled() {
    return [this.#board.scrollLeft, this.#board.scrollTop];
  }

  get #centre() {
    const [room, size] = [this.#visibleSize, this.cellSize];
    return this.#scrolled.map((pixels, axis) => (pixels + room[axis] / 2) / size);
  }

  #centreOn(position) {
    const [room, size] = [this.#visibleSize, this.cellSize];
    this.#board.scrollTo(...position.map((at, axis) => at * size - room[axis] / 2));
  }

  #shrinkTo(size) {
    if (!(size || this.#isShrunk)) return;
    const centre = this.#centre;
    this.#isShrunk = Boolean(size);
    this.#resize("--framed", size);
    this.#centreOn(centre);
  }

  #resize(property, pixels) {
    this.#frame.style.setProperty(property, pixels && `${pixels}px`);
  }

  // Scrolls just far enough to show a box of cells, with a margin of one cell.
  #scrollTo(box) {
    const [room, size, scrolled] = [this.#visibleSize, this.cellSize, this.#scrolled];
    const wanted = box.map(([from, to], axis) => {
      const spare = room[axis] - (to - from) * size;
      const margin = Math.min(size, spare / 2);
      const [least, most] = [to * size + margin - room[axis], from * size - margin];
      return Math.min(Math.max(scrolled[axis], least), most);
    });
    this.#board.scrollTo(...wanted);
  }

  // Returns, for each axis, where a group of cells begins and ends.
  #boxAround(cells) {
    const upright = isUpright();
    const positions = cells.map((cell) => this.#positionOf(cell, upright));
    return [0, 1].map((axis) => {
      const along = positions.map((position) => position[axis]);
      return [Math.min(...along), Math.max(...along) + 1];
    });
  }

  #positionOf(cell, upright) {
    return this.#onScreen(placeOf(cell).reverse(), upright);
  }

  #onScreen([col, row], upright = isUpright()) {
    return upright ? [row, col] : [col, row];
  }

  // Shades each edge past which the board continues, and returns those edges.
  #shadeEdges() {
    const board = this.#board;
    const beyond = {
      top: board.scrollTop,
      left: board.scrollLeft,
      bottom: board.scrollHeight - board.clientHeight - board.scrollTop,
      right: board.scrollWidth - board.clientWidth - board.scrollLeft,
    };
    const edges = Object.keys(beyond).filter((edge) => beyond[edge] > 2);
    board.parentElement.dataset.continues = edges.join(" ");
    return edges;
  }
}
