// The board's own scrolling, for boards that do not fit.

// Scrolls the board and never the page.
export function bringIntoView(cell) {
  const board = document.getElementById("board");
  const [outer, inner] = [board, cell].map((element) => element.getBoundingClientRect());
  if (inner.top < outer.top || inner.bottom > outer.top + board.clientHeight) {
    board.scrollTop += inner.top - outer.top - board.clientHeight / 2;
  }
  if (inner.left < outer.left || inner.right > outer.left + board.clientWidth) {
    board.scrollLeft += inner.left - outer.left - board.clientWidth / 2;
  }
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
