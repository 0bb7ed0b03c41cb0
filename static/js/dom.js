// Finding elements, and patching them with markup from the server.
//
// Every page updates itself through these functions. They change an element in place,
// since replacing a button between a press and its release would lose the click.

// Besides a label and a state, the server may give a cell these attributes. Scripts own the others,
// such as its classes and its tab index.
const OF_SOME_CELLS = ["mark", "clue", "odds", "colour", "letter", "latest"].map(
  (name) => `data-${name}`,
);
const HAS_MORE = OF_SOME_CELLS.map((name) => `[${name}]`).join();

// Returns the element with this id, or null.
export const byId = (id) => document.getElementById(id);

// Returns the board's cells that have a mark, odds or a player's badge.
export const specialCells = () => byId("grid").querySelectorAll(HAS_MORE);

// Gives the page's element with the same id the attributes of `rendered`, and then its content as
// `patchContent` does.
export function patch(rendered, otherwiseFocus) {
  const element = byId(rendered.id);
  const names = [...rendered.getAttributeNames(), ...element.getAttributeNames()];
  copyAttributes(rendered, element, names);
  patchContent(rendered, otherwiseFocus);
}

// Gives the page's element with the same id the content of `rendered`, if that differs. Focus
// inside it stays on the same control, or if that is gone moves to the element `otherwiseFocus`.
export function patchContent(rendered, otherwiseFocus) {
  const element = byId(rendered.id);
  if (element.innerHTML === rendered.innerHTML) return;
  const [focused, { value }] = [element.querySelector(":focus"), element];
  element.replaceChildren(...rendered.childNodes);
  if (element.matches("select")) element.value = value;
  if (focused) (sameControl(focused, element) ?? otherwiseFocus)?.focus({ preventScroll: true });
}

// Makes the board's cell with the same id look like `rendered`, and returns that cell. It runs
// hundreds of times for an opening, so it avoids `dataset` and makes few calls on the elements.
export function patchCell(rendered, cell = byId(rendered.id)) {
  cell.setAttribute("data-state", rendered.getAttribute("data-state"));
  cell.setAttribute("aria-label", rendered.getAttribute("aria-label"));
  if (rendered.matches(HAS_MORE) || cell.matches(HAS_MORE)) {
    copyAttributes(rendered, cell, OF_SOME_CELLS);
  }
  if (cell.textContent !== rendered.textContent) cell.textContent = rendered.textContent;
  return cell;
}

function copyAttributes(from, to, names) {
  for (const name of names) {
    const value = from.getAttribute(name);
    if (value === null) to.removeAttribute(name);
    else if (value !== to.getAttribute(name)) to.setAttribute(name, value);
  }
}

const sameControl = (old, within) =>
  byId(old.id) ?? [...within.querySelectorAll(old.tagName)].find((it) => it.isEqualNode(old));
