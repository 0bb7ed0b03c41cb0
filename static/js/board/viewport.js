// The board's own scrolling, for boards that do not fit.

const boxes = (cell) =>
  [document.getElementById("board"), cell].map((element) => element.getBoundingClientRect());

// Scrolls the board and never the page.
export function centre(cell) {
  const [outer, inner] = boxes(cell);
  const across = inner.x + inner.width / 2 - (outer.x + outer.width / 2);
  const down = inner.y + inner.height / 2 - (outer.y + outer.height / 2);
  document.getElementById("board").scrollBy(across, down);
}

export function bringIntoView(cell) {
  const [outer, inner] = boxes(cell);
  const { clientWidth, clientHeight } = document.getElementById("board");
  const fitsAcross = inner.left >= outer.left && inner.right <= outer.left + clientWidth + 1;
  const fitsDown = inner.top >= outer.top && inner.bottom <= outer.top + clientHeight + 1;
  if (!fitsAcross || !fitsDown) centre(cell);
}

// Shade each edge past which the board continues.
export function watchEdges(board) {
  const update = () => {
    const beyond = {
      top: board.scrollTop,
      left: board.scrollLeft,
      bottom: board.scrollHeight - board.clientHeight - board.scrollTop,
      right: board.scrollWidth - board.clientWidth - board.scrollLeft,
    };
    const edges = Object.keys(beyond).filter((edge) => beyond[edge] > 2);
    board.parentElement.dataset.continues = edges.join(" ");
  };
  board.addEventListener("scroll", update, { passive: true });
  new ResizeObserver(update).observe(board);
}
