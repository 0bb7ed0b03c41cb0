// Scrolling and zooming a board that does not fit the screen.
//
// A position is [across, down] as the board stands on screen, measured in cells.

import { byId } from "../dom.js";
import { recall, remember } from "../storage.js";
import { boardShape, isOpen, placeOf } from "./cells.js";
import { Overview } from "./overview.js";

// Cells are shrunk no further than this to get a hint's or a verdict's into view together.
const SMALLEST_FOR_MARKS = 12;
// Once a game is lost there is nothing to tap, so the whole of an expert board may be shown.
const SMALLEST_AFTER_LOSS = 6;
const [SMALLEST_ZOOMED, LARGEST_ZOOMED] = [16, 96];
// If not all marked cells fit in view, these matter most.
const ANSWER = '[data-state="exploded"], [data-mark]:not([data-mark="clue"], [data-mark^="known"])';

// Returns whether a wide board is turned for a narrow screen, so that its rows run downwards.
export const isUpright = () => getComputedStyle(byId("grid")).display === "flex";

let board, frame, grid, overview, zoomKey, isShrunk, windowWidth;
// The cell of the player's last move, and whether that followed marks which are still to be redrawn.
let played, playedMark;
// These two are [column, row], which a turn of the phone leaves as they are.
let shape, lookingAt;
// The zoom for each shape of board, until the page is left.
const zooms = new Map();
// A zoom outlasts the page only if the player has chosen no cell size, which it would override.
const storesZoom = document.documentElement.dataset.cellSize === "fit";
const resizes = new ResizeObserver(() => trackView());

// Takes charge of the board that is on the page. Call it first, and again for each new board.
export function attach({ restoresZoom = true } = {}) {
  [board, grid] = [byId("board"), byId("grid")];
  frame = board.closest(".frame");
  shape = boardShape().reverse();
  zoomKey = `zoom ${shape.join("x")} fit`;
  [isShrunk, windowWidth, lookingAt, played, playedMark] = [false, innerWidth, null, null, false];
  overview = new Overview(frame, centreOn);
  const zoomed = storesZoom ? recall("localStorage", zoomKey) : null;
  if (restoresZoom) resize("--zoomed", zoomed ?? zooms.get(zoomKey) ?? null);
  frame.toggleAttribute("data-fitted", showWhereBoardContinues().length === 0);
  board.addEventListener("scroll", () => trackView(centreOfInterest()), { passive: true });
  board.addEventListener("pointerdown", ({ target }) => {
    if (target.name === "cell") lookingAt = placeOf(target).reverse();
  });
  resizes.disconnect();
  for (const element of [board, grid]) resizes.observe(element);
}

// Returns the width of a cell on screen, in pixels.
export const cellSize = () => grid.getBoundingClientRect().width / onScreen(shape)[0];

// Scrolls to the position that was saved under `name`, and returns whether there was one.
export function restorePosition(name) {
  const position = recall("sessionStorage", `place ${name}`);
  if (position) centreOn(position);
  return Boolean(position);
}

// Scrolls a cell to the middle of the view.
export const centreCell = (cell) => centreOn(middleOf(cell));

// Notes the cell of a move, which is kept in view when the move's answer scrolls or resizes the board.
export function notePlayed(cell) {
  [played, playedMark] = [cell, cell.hasAttribute("data-mark")];
}

// Scrolls to show the open cells, or as many as can be seen together with the cell last played.
export function showOpening() {
  if (!board.parentElement.dataset.continues) return;
  const open = [...grid.querySelectorAll('button:not([data-state="hidden"])')].filter(isOpen);
  if (!open.length) return;
  scrollToBox(boxAround(open));
  if (played) showCell(played);
}

// Saves the scroll position under `name`, for when this tab loads the same board again.
export const savePosition = (name) => remember("sessionStorage", `place ${name}`, centre());

// Brings the cells that a hint or a verdict marks into view, shrinking the cells if need be. It
// first undoes any such shrinking for earlier marks.
export function showMarks() {
  const marked =
    '[data-mark]:not([data-mark="start"], [data-mark^="earlier"]), [data-state="exploded"]';
  const cells = [...grid.querySelectorAll(marked)];
  shrinkTo(null);
  if (fitAboveResult()) return;
  const answers = cells.filter((cell) => cell.matches(ANSWER));
  const fatal = cells.filter((cell) => cell.dataset.state === "exploded");
  const withPlayed = playedMark && cells.length ? [...cells, played] : [];
  playedMark = false;
  const choices = [withPlayed, cells, answers, fatal, answers.slice(0, 1), cells.slice(0, 1)];
  for (const box of choices.filter((it) => it.length).map((it) => boxAround(it))) {
    const room = visibleSize();
    const size = Math.min(...box.map(([from, to], axis) => room[axis] / (to - from)));
    if (size < (fatal.length ? SMALLEST_AFTER_LOSS : SMALLEST_FOR_MARKS)) continue;
    if (size < cellSize()) shrinkTo(Math.floor(size));
    scrollToBox(box);
    return;
  }
}

// Shrinks a board that only the result below it keeps from being seen whole. Returns whether it did.
function fitAboveResult() {
  const result = document.querySelector(".banner")?.getBoundingClientRect();
  if (!result || result.top < board.getBoundingClientRect().bottom) return false;
  const hidden = board.scrollHeight - board.clientHeight;
  const size = Math.floor(board.clientHeight / onScreen(shape)[1]);
  const isCovered = hidden > 0 && hidden <= result.height && board.scrollWidth <= board.clientWidth;
  if (!isCovered || size < SMALLEST_AFTER_LOSS) return false;
  shrinkTo(size);
  return true;
}

// Scrolls just far enough to show a cell and its neighbours.
export const showCell = (cell) => scrollToBox(boxAround([cell]));

// Zooms to cells of `size` pixels, within limits, and remembers that for boards of this shape.
// The board's position `anchor` ends up at the window's point `client`.
export function zoom(size, anchor, client) {
  const sides = onScreen(shape);
  // Any board may be zoomed out until all of it shows, unless its cells would be too small.
  const whole = Math.max(frame.parentElement.clientWidth / sides[0] - 1, SMALLEST_FOR_MARKS);
  const least = Math.min(SMALLEST_ZOOMED, whole);
  const zoomed = Math.round(Math.min(Math.max(size, least), LARGEST_ZOOMED));
  isShrunk = false;
  resize("--framed", null);
  resize("--zoomed", zoomed);
  zooms.set(zoomKey, zoomed);
  if (storesZoom) remember("localStorage", zoomKey, zoomed);
  scrollAnchor(anchor, client);
}

// Returns the board's position at a point of the window.
export function positionAt([x, y]) {
  const { left, top } = grid.getBoundingClientRect();
  return [x - left, y - top].map((pixels) => pixels / cellSize());
}

// Notes where the player is looking, or scrolls back there if the window's width has changed.
function trackView(position) {
  if (innerWidth !== windowWidth) {
    windowWidth = innerWidth;
    if (lookingAt) centreOn(onScreen(lookingAt));
    showMarks();
  } else if (position) {
    lookingAt = onScreen(position);
  }
  showWhereBoardContinues();
}

const visibleSize = () => [board.clientWidth, board.clientHeight];
const scrolled = () => [board.scrollLeft, board.scrollTop];
const centre = () =>
  scrolled().map((pixels, axis) => (pixels + visibleSize()[axis] / 2) / cellSize());

// Returns a position's distance in pixels from the top left corner of the view.
const inView = (position) => position.map((at, axis) => at * cellSize() - scrolled()[axis]);
const showsPlayed = () =>
  played && inView(middleOf(played)).every((at, axis) => at > 0 && at < visibleSize()[axis]);
// Returns the middle of the cell last played if that is in view, and otherwise of the view.
const centreOfInterest = () => (showsPlayed() ? middleOf(played) : centre());

function centreOn(position) {
  const [room, size] = [visibleSize(), cellSize()];
  board.scrollTo(...position.map((at, axis) => at * size - room[axis] / 2));
}

// Shrinks the cells to `size` pixels, or with null lets them grow back. The cell last played stays
// where it is on screen if it is in view, and otherwise the middle of the view does.
function shrinkTo(size) {
  if (!(size || isShrunk)) return;
  const { left, top } = board.getBoundingClientRect();
  const [isHeld, anchor] = [showsPlayed(), centreOfInterest()];
  const [x, y] = inView(anchor);
  isShrunk = Boolean(size);
  resize("--framed", size);
  scrollAnchor(anchor, [left + x, top + y]);
  if (isHeld) showCell(played);
}

// Scrolls the board's position `anchor` to the window's point `client`.
function scrollAnchor(anchor, client) {
  const now = positionAt(client);
  board.scrollBy(...anchor.map((at, axis) => (at - now[axis]) * cellSize()));
}

const resize = (property, pixels) => frame.style.setProperty(property, pixels && `${pixels}px`);

// Scrolls just far enough to show a box of cells, with a margin of one cell.
function scrollToBox(box) {
  const [room, size, now] = [visibleSize(), cellSize(), scrolled()];
  const wanted = box.map(([from, to], axis) => {
    const spare = room[axis] - (to - from) * size;
    const margin = Math.min(size, spare / 2);
    const [least, most] = [to * size + margin - room[axis], from * size - margin];
    return Math.min(Math.max(now[axis], least), most);
  });
  board.scrollTo(...wanted);
}

// Returns, for each axis, where a group of cells begins and ends.
function boxAround(cells) {
  const upright = isUpright();
  const positions = cells.map((cell) => positionOf(cell, upright));
  return [0, 1].map((axis) => {
    const along = positions.map((position) => position[axis]);
    return [Math.min(...along), Math.max(...along) + 1];
  });
}

const positionOf = (cell, upright) => onScreen(placeOf(cell).reverse(), upright);
const middleOf = (cell) => positionOf(cell).map((at) => at + 0.5);
const onScreen = ([col, row], upright = isUpright()) => (upright ? [row, col] : [col, row]);

// Shades each edge past which the board continues, shows the overview if there is such an edge, and
// returns those edges.
function showWhereBoardContinues() {
  const beyond = {
    top: board.scrollTop,
    left: board.scrollLeft,
    bottom: board.scrollHeight - board.clientHeight - board.scrollTop,
    right: board.scrollWidth - board.clientWidth - board.scrollLeft,
  };
  const edges = Object.keys(beyond).filter((edge) => beyond[edge] > 2);
  if (edges.length) {
    const size = cellSize();
    const inCells = (pixels) => pixels.map((it) => it / size);
    overview.show(onScreen(shape), inCells(scrolled()), inCells(visibleSize()));
  } else overview.hide();
  board.parentElement.dataset.continues = edges.join(" ");
  return edges;
}
