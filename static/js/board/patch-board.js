// Patching the board with the cells that the answer to a move, or a room's stream, has brought.

import { byId, patchCell, specialCells } from "../dom.js";
import { say } from "../words.js";
import { boardState } from "./cells.js";

// Returns the cells whose state changed, and whether any that was sent has or had a mark.
export function patchBoard(rendered) {
  const [state, { status, version }] = [boardState(), rendered.dataset];
  state.version = version;
  if (state.status !== status) state.status = status;
  const patched = { changed: [], marks: rendered.querySelector("[data-mark]") !== null };
  const shared = rendered.querySelectorAll("[data-runs]");
  const special = new Set(shared.length ? specialCells() : []);
  for (const sent of shared) patchRuns(sent, special, patched);
  for (const sent of rendered.querySelectorAll("button[id]"))
    patchOne(sent, byId(sent.id), patched);
  return patched;
}

function patchOne(sent, cell, patched) {
  if (cell.getAttribute("data-state") !== sent.dataset.state) patched.changed.push(cell);
  patched.marks ||= cell.hasAttribute("data-mark");
  patchCell(sent, cell);
}

// Draws the runs of cells that one button stands for. An opening has hundreds of them, so only the
// `special` cells, which have a mark, odds or a badge to lose, get the whole patch.
function patchRuns(sent, special, patched) {
  const [rows, state, text] = [byId("grid").children, sent.dataset.state, sent.textContent];
  const label = say("label", { cell: sent.ariaLabel, row: "{row}", column: "{column}" });
  for (const [row, first, last] of JSON.parse(sent.dataset.runs)) {
    const cells = rows[row].getElementsByTagName("button");
    const [before, after] = label.replace("{row}", row + 1).split("{column}");
    for (let col = first; col <= last; col += 1) {
      const cell = cells[col];
      if (special.has(cell)) patchOne(sent, cell, patched);
      else if (cell.getAttribute("data-state") !== state) patched.changed.push(cell);
      cell.setAttribute("data-state", state);
      cell.setAttribute("aria-label", before + (col + 1) + after);
      if (text || cell.firstChild) cell.textContent = text;
    }
  }
}
