// Settings are saved as they change, one request at a time, so that the last change wins.
// Only what was changed here is sent, and the page follows what is changed elsewhere.

import { byId } from "../dom.js";
import { fetchPage, oneAtATime } from "../net/live.js";
import { post, problemOf } from "../net/request.js";

const form = byId("settings");
const [saved, unsaved, refused] = ["saved", "unsaved", "refused"].map(byId);
const holdTime = form.elements.hold_time;
const channel = new BroadcastChannel("minesweeper settings");

// Returns a form's settings by name. Unlike `FormData`, they include the unticked boxes.
function valuesOf({ elements }) {
  const values = {};
  for (const { name, type, value, checked } of elements) {
    if (type === "checkbox") values[name] = checked ? "on" : "off";
    else if (type === "number" || checked) values[name] = value;
  }
  return values;
}

let stored = valuesOf(form);
const { language } = stored;
// What has been changed here, until the server has answered for all of it.
let changes = {};
// While there is something to save, a promise of whether it was.
let saving = null;

function showTheme() {
  document.documentElement.dataset.theme = form.elements.theme.value;
}

function checkHoldTime() {
  holdTime.ariaInvalid = String(!holdTime.validity.valid);
  refused.textContent = holdTime.validity.valid ? "" : refused.dataset.text;
}

function show(values) {
  for (const input of form.elements) {
    if (!(input.name in values)) continue;
    if (input === holdTime) input.value = values[input.name];
    else input.checked = values[input.name] === input.value;
  }
  showTheme();
  checkHoldTime();
}

// Saves some settings. Returns a sentence about what went wrong, which is empty if nothing did.
async function send(fields) {
  const answer = await post(form.action, fields, { keepalive: true });
  if (answer.response?.status !== 204) return problemOf(answer) ?? form.dataset.failed;
  stored = { ...stored, ...fields };
  channel.postMessage("saved");
  return "";
}

async function saveLatest() {
  let sent;
  let problem;
  do {
    sent = changes;
    problem = await send(sent);
  } while (sent !== changes);
  changes = {};
  saving = null;
  if (problem) {
    show(stored);
    unsaved.textContent = problem;
  } else if (stored.language !== language) {
    history.replaceState(null, "", "#language");
    location.reload();
  } else {
    saved.textContent = form.dataset.saved;
  }
  catchUp();
  return !problem;
}

function changed() {
  showTheme();
  checkHoldTime();
  const before = { ...stored, ...changes };
  const values = valuesOf(form);
  // A hold time that would be refused must not keep the other settings from being saved.
  values.hold_time = holdTime.validity.valid ? String(holdTime.valueAsNumber) : before.hold_time;
  const edits = Object.entries(values).filter(([name, value]) => value !== before[name]);
  if (edits.length || !holdTime.validity.valid) saved.textContent = "";
  if (!edits.length) return;
  changes = { ...changes, ...Object.fromEntries(edits) };
  unsaved.textContent = "";
  saving ??= saveLatest();
}

// Shows the settings that another tab or device has saved.
const catchUp = oneAtATime(async () => {
  const known = stored;
  const { response, page } = await fetchPage(form.action);
  const fresh = response?.status === 200 && page.getElementById(form.id);
  // A save that began meanwhile is newer than this answer.
  if (!fresh || saving || stored !== known) return;
  stored = valuesOf(fresh);
  if (stored.language !== language) return location.reload();
  const { hold_time, ...choices } = stored;
  const isBeingTyped = holdTime.valueAsNumber !== Number(known.hold_time);
  show(isBeingTyped ? choices : stored);
});

channel.onmessage = catchUp;
window.addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());

// A change of language reloads the page, and arrow keys must go on from where they were.
if (location.hash === "#language") form.querySelector("[name=language]:checked").focus();

form.noValidate = true;
form.addEventListener("change", changed);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  changed();
});

// A link waits for the save, or the next page could be drawn with the old settings.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !saving || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (await saving) location.assign(link.href);
});

// Other ways of leaving the page cannot wait, so what has not been sent yet goes at once.
window.addEventListener("pagehide", () => {
  const queued = saving !== null;
  changed();
  if (queued) send(changes);
});
