// Settings are saved as they change, one request at a time, so that the last change wins.
// Only what was changed here is sent, and the page follows what is changed elsewhere.

import { drawSoundButton } from "../board/sound.js";
import { byId } from "../dom.js";
import { fetchPage, oneAtATime } from "../net/live.js";
import { post, problemOf } from "../net/request.js";

const form = byId("settings");
const [saved, unsaved, refused, conflict] = ["saved", "unsaved", "refused", "conflict"].map(byId);
const holdTime = form.elements.hold_time;
const keyFields = [...byId("keys").querySelectorAll("select")];
const channel = new BroadcastChannel("minesweeper settings");

// Returns a form's settings by name. Unlike `FormData`, they include the unticked boxes.
function valuesOf({ elements }) {
  const values = {};
  for (const { name, type, value, checked } of elements) {
    if (type === "checkbox") values[name] = checked ? "on" : "off";
    else if (type === "number" || type === "select-one" || checked) values[name] = value;
  }
  return values;
}

drawSoundButton();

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

// Marks the keys that two commands have, and names the first such pair. Returns whether all differ.
function checkKeys() {
  const sharing = ({ value }) => keyFields.filter((it) => value && it.value === value);
  for (const field of keyFields) field.ariaInvalid = String(sharing(field).length > 1);
  const pair = keyFields.map(sharing).find((fields) => fields.length > 1);
  const [first, second] = pair?.map((it) => it.previousElementSibling.textContent) ?? [];
  const text = pair && conflict.dataset.text.replace("{first}", first).replace("{second}", second);
  if (conflict.textContent !== (text ?? "")) conflict.textContent = text ?? "";
  showConflict(pair, text);
  return !pair;
}

// The note goes under the field that is being changed, where it covers nothing. A live region that
// is moved may not be read out, so screen readers have their own.
function showConflict(fields, text) {
  const note = byId("conflict-note");
  note.hidden = !fields;
  if (!fields) return;
  const edited = keyFields.find((it) => it === document.activeElement);
  note.textContent = text;
  (edited ?? fields[1]).closest("label").after(note);
  if (edited) note.scrollIntoView({ block: "nearest" });
}

function show(values) {
  for (const input of form.elements) {
    if (!(input.name in values)) continue;
    if (input === holdTime || keyFields.includes(input)) input.value = values[input.name];
    else input.checked = values[input.name] === input.value;
  }
  showTheme();
  checkHoldTime();
  checkKeys();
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
  // Keys wait until their conflict is resolved, so that two of them can be swapped.
  const keysDiffer = checkKeys();
  for (const { name } of keysDiffer ? [] : keyFields) values[name] = before[name];
  const edits = Object.entries(values).filter(([name, value]) => value !== before[name]);
  if (edits.length || !holdTime.validity.valid || !keysDiffer) saved.textContent = "";
  if (!edits.length) return;
  changes = { ...changes, ...Object.fromEntries(edits) };
  unsaved.textContent = "";
  saving ??= saveLatest();
}

// Shows the settings that another tab or device has saved, except in fields with an unsaved edit.
const catchUp = oneAtATime(async () => {
  const known = stored;
  const { response, page } = await fetchPage(form.action);
  const fresh = response?.status === 200 && page.getElementById(form.id);
  // A save that began meanwhile is newer than this answer.
  if (!fresh || saving || stored !== known) return;
  stored = valuesOf(fresh);
  if (stored.language !== language) return location.reload();
  const values = { ...stored };
  if (holdTime.valueAsNumber !== Number(known.hold_time)) delete values.hold_time;
  for (const { name, value } of keyFields) if (value !== known[name]) delete values[name];
  show(values);
});

channel.onmessage = catchUp;
window.addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());

// A change of language reloads the page, and arrow keys must go on from where they were.
if (location.hash === "#language") form.querySelector("[name=language]:checked").focus();

form.noValidate = true;
byId("save").hidden = true;
form.addEventListener("change", changed);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter === byId("reset-keys")) {
    for (const field of keyFields) field.value = field.dataset.default;
  }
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
