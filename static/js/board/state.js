// The board form's state, as the server last rendered it.

const states = new WeakMap();

// Reading any property of a form makes the browser index all its buttons by name again, which
// takes milliseconds on a large board. So `dataset` is read once, and moves leave the form alone.
export function boardState() {
  const board = document.getElementById("board");
  if (!states.has(board)) states.set(board, board.dataset);
  return states.get(board);
}
