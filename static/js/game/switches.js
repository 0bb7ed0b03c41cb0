// The switches No guessing and Flag win. Each is saved when changed, and holds from the next game.

import { boardState } from "../board/cells.js";
import { byId } from "../dom.js";
import { post, problemOf } from "../net/request.js";
import { notify, say } from "../words.js";

const SWITCHES = [...document.querySelectorAll("#new-game [type=checkbox]")].map((it) => it.name);

const otherTabs = new BroadcastChannel("minesweeper switches");
// By name, the latest choice that the server has not answered yet.
const unsaved = new Map();
// Requests go one at a time, so that the last choice wins.
let saving = Promise.resolve();

const boxesOf = (name) => document.querySelectorAll(`#game [type=checkbox][name=${name}]`);

const asField = (on) => (on ? "on" : "");

function show(name, on) {
  for (const box of boxesOf(name)) box.checked = on;
}

// A box's `defaultChecked` is what the server has, to go back to if a change fails.
function showSaved(name, on) {
  for (const box of boxesOf(name)) box.defaultChecked = on;
  if (!unsaved.has(name)) show(name, on);
}

// Returns whether the choice was saved and is still the latest.
async function save(name, on) {
  const [choice, url] = [{ on }, byId("levels").dataset.options];
  unsaved.set(name, choice);
  saving = saving.then(() => post(url, { [name]: asField(on) }, { keepalive: true }));
  const answer = await saving;
  const isLatest = unsaved.get(name) === choice;
  if (isLatest) unsaved.delete(name);
  if (answer.response?.status === 204) {
    showSaved(name, on);
    otherTabs.postMessage([name, on]);
    return isLatest;
  }
  if (isLatest) {
    show(name, boxesOf(name)[0].defaultChecked);
    notify(problemOf(answer) ?? say("noServer"));
  }
  return false;
}

otherTabs.onmessage = ({ data }) => showSaved(...data);

document.addEventListener("change", async ({ target }) => {
  const { id, name, checked, dataset } = target;
  if (!SWITCHES.includes(name)) return;
  if (checked && dataset.refusal) {
    target.checked = false;
    notify(dataset.refusal);
    return;
  }
  show(name, checked);
  const saved = save(name, checked);
  if (id !== "no-guess") return;
  // A board that is not started yet is dealt again at once. One in play is left alone.
  if (boardState().status === "ready" && "dealt" in byId("game").dataset) byId("face").click();
  else if (await saved) notify(say(checked ? "noGuessOn" : "noGuessOff"));
});

// The server fills in the switches that these forms leave out. It may know of a later choice than
// this page shows, so they name only a choice that is still on its way.
document.addEventListener("htmx:config:request", ({ target, detail }) => {
  if (!target.matches("form:has([name=remembered])")) return;
  const { body } = detail.ctx.request;
  for (const name of SWITCHES) body.delete(name);
  for (const [name, { on }] of unsaved) body.set(name, asField(on));
});
