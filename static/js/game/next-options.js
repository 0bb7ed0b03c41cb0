// The options for the next game: kind of board, grade and Flag win. Each is saved when changed.

import { boardState } from "../board/cells.js";
import { byId } from "../dom.js";
import { post, problemOf } from "../net/request.js";
import { notify, say } from "../words.js";
import { isAwaitingGame } from "./game-requests.js";

const FIELDS = "#choose-kind :is([type=radio], select), #new-game [type=checkbox]";

const otherTabs = new BroadcastChannel("minesweeper options");
// By name, the latest choice that the server has not answered yet.
const unsaved = new Map();
// Requests go one at a time, so that the last choice wins.
let saving = Promise.resolve();

const fieldsOf = (name) => [...document.querySelectorAll(FIELDS)].filter((it) => it.name === name);
// These are checkboxes and radio buttons, or else the options of a list.
const choicesOf = (name) => fieldsOf(name).flatMap((it) => [...(it.options ?? [it])]);

// A choice's default state is what the server has, to go back to if a change fails.
function showDefault(name) {
  for (const it of choicesOf(name)) {
    if (it.matches("option")) it.selected = it.defaultSelected;
    else it.checked = it.defaultChecked;
  }
}

function showSaved(name, value) {
  for (const it of choicesOf(name)) {
    it.toggleAttribute(it.matches("option") ? "selected" : "checked", it.value === value);
  }
  if (!unsaved.has(name)) showDefault(name);
}

async function save(name, value) {
  const [choice, url] = [{ value }, byId("levels").dataset.options];
  unsaved.set(name, choice);
  saving = saving.then(() => post(url, { [name]: value }, { keepalive: true }));
  const answer = await saving;
  const isLatest = unsaved.get(name) === choice;
  if (isLatest) unsaved.delete(name);
  if (answer.response?.status === 204) {
    showSaved(name, value);
    otherTabs.postMessage([name, value]);
  } else if (isLatest) {
    showDefault(name);
    notify(problemOf(answer) ?? say("noServer"));
  }
}

otherTabs.onmessage = ({ data }) => showSaved(...data);

// The kind's form once it has been changed, until the change has reached the board or been told of.
let changedForm = null;

document.addEventListener("change", ({ target }) => {
  if (!target.matches(FIELDS)) return;
  if (target.form.id === "choose-kind") changedForm = target.form;
  save(target.name, target.type !== "checkbox" || target.checked ? target.value : "");
});

// Once the menus are closed, a board that is not started yet is dealt again, and one in play is left
// alone. Dealing at each change would replace the menu before a grade could be chosen.
function applyKind() {
  if (!changedForm?.isConnected || document.querySelector(".menu[open]")) return;
  const form = changedForm;
  changedForm = null;
  const { kind, logic } = form.elements;
  const chosen = kind.value === "no-guess" ? `${kind.value} ${logic.value}` : kind.value;
  if (isAwaitingGame() || chosen === form.dataset.inPlay) return;
  if (boardState().status === "ready" && "dealt" in byId("game").dataset) form.requestSubmit();
  else notify(byId("not-in-play").textContent);
}

// A press on a control closes the menu, but the control must not be replaced before its click.
for (const type of ["pointerup", "click", "keyup"]) {
  document.addEventListener(type, ({ target }) => {
    const awaitsClick =
      type === "pointerup" && target.closest("a, summary, button:not([name=cell])");
    if (changedForm && !awaitsClick) setTimeout(applyKind);
  });
}

// The server fills in the options that these forms leave out, but it may not yet have heard of a
// choice that is still on its way.
document.addEventListener("htmx:config:request", ({ target, detail }) => {
  if (!target.matches("form:has([name=remembered])")) return;
  changedForm = null;
  const { body } = detail.ctx.request;
  for (const [name, { value }] of unsaved) if (!body.has(name)) body.set(name, value);
});
