// Sends replay files a few at a time and zip files alone, and adds up the server's reports.

import { byId, patch } from "../dom.js";
import { fetchPage, oneAtATime } from "../net/live.js";
import { backOff, isRefusal, problemOf, request, sleep } from "../net/request.js";
import { announce, say } from "../words.js";

// Under the 1 MB that proxies allow by default.
const BYTES_PER_REQUEST = 900_000;
const FILES_PER_REQUEST = 24;
const TIMEOUT = 120_000;
const OUTCOMES = ["added", "known", "refused"];

const form = byId("import");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const add = (id, more) => {
  byId(id).textContent = Number(byId(id).textContent) + Number(more);
};
const isZip = async (file) => ["PK\x03\x04", "PK\x05\x06"].includes(await file.slice(0, 4).text());

// The import that is under way. `waiting` is null between imports.
let waiting = null;
let total, done, stopper;

// Imports files, each with a `name` and an `open()` that gives it, until none is left or the player
// stops. Files that are chosen meanwhile join the same import.
async function importFiles(entries) {
  const isUnderWay = waiting !== null;
  if (!isUnderWay) begin();
  waiting = waiting.concat(entries);
  total += entries.length;
  showProgress();
  if (isUnderWay) return;
  while (waiting.length && !stopper.signal.aborted) {
    await send(await nextBatch());
    showProgress();
  }
  finish();
}

function begin() {
  [waiting, total, done, stopper] = [[], 0, 0, new AbortController()];
  for (const id of ["restored", "refused", "taken"]) byId(id).replaceChildren();
  for (const count of document.querySelectorAll("#report dd")) count.textContent = 0;
  // These speak of an earlier import or removal.
  for (const said of document.querySelectorAll("form [role=alert], .success")) said.remove();
  byId("report").hidden = byId("underway").hidden = false;
  byId("stop").onclick = () => stopper.abort();
  byId("report-title").focus();
  byId("report").scrollIntoView({ block: "nearest" });
}

function finish() {
  waiting = null;
  const counts = { done, total };
  for (const it of OUTCOMES) counts[it] = byId(`count-${it}`).textContent;
  if (byId("underway").contains(document.activeElement)) byId("report-title").focus();
  byId("underway").hidden = true;
  byId("doing").textContent = say(done < total ? "stopped" : "finished", counts);
  announce(`${byId("doing").textContent} ${say("counts", counts)}`);
  refreshRemoval();
}

// The reports cannot give the count: a restore that was stopped, or whose answer was lost, has
// added games too.
const refreshRemoval = oneAtATime(async () => {
  const { page } = await fetchPage(form.action);
  const rendered = page?.getElementById("kept");
  if (!rendered) return;
  patch(rendered);
  byId("remove").hidden = page.getElementById("remove").hidden;
});

function showProgress() {
  Object.assign(byId("progress"), { max: total, value: done });
  byId("doing").textContent = say("importing", { done, total });
}

async function nextBatch() {
  const batch = [];
  let bytes = 0;
  while (waiting.length && batch.length < FILES_PER_REQUEST) {
    const { name, open } = waiting[0];
    try {
      const file = await open();
      const zip = await isZip(file);
      const { largest, largestZip, tooLarge, zipTooLarge } = form.dataset;
      if (file.size > Number(zip ? largestZip : largest)) {
        refuse(name, zip ? zipTooLarge : tooLarge);
      } else if (batch.length && (zip || bytes + file.size > BYTES_PER_REQUEST)) break;
      else if (zip) {
        waiting.shift();
        return [{ name, content: file, zip }];
      } else {
        // The file is read now. If it has gone, the upload would fail as if the server were down.
        batch.push({ name, content: new Blob([await file.arrayBuffer()]) });
        bytes += file.size;
      }
    } catch {
      refuse(name, say("unreadable"));
    }
    waiting.shift();
  }
  return batch;
}

// The server adds nothing twice, so a request whose answer was lost can be sent again.
async function send(batch) {
  const body = new FormData();
  body.append("zone", zone);
  for (const { name, content } of batch) body.append("file", content, name);
  for (let failures = 0; batch.length && !stopper.signal.aborted; failures += 1) {
    const answer = await (batch[0].zip
      ? restore(body)
      : upload(body, AbortSignal.timeout(TIMEOUT)));
    const { response, text } = answer;
    if (stopper.signal.aborted && !response) return;
    const report = document.createElement("template");
    report.innerHTML = response?.ok ? text : "";
    const lines = report.content.querySelectorAll("li[data-outcome]");
    if (lines.length === batch.length) return lines.forEach(addToReport);
    const problem = problemOf(answer);
    // What a proxy finds too large will be so the next time too.
    if (isRefusal(answer) || response?.status === 413) {
      const cause = problem ?? say("turnedAway", { status: response.status });
      for (const { name } of batch) refuse(name, cause);
      return;
    }
    byId("doing").textContent = say("retrying", { cause: problem ?? say("noAnswer") });
    if (!failures) announce(byId("doing").textContent);
    const until = performance.now() + backOff(failures, answer);
    while (performance.now() < until && !stopper.signal.aborted) await sleep(100);
  }
}

const upload = (body, signal, read) =>
  request(form.action, { method: "POST", headers: { "HX-Request": "true" }, body, signal }, read);

// Only a zip file's request is cut short by Stop. The others are brief.
function restore(body) {
  byId("doing").textContent = form.dataset.restoring;
  byId("progress").removeAttribute("value");
  return upload(body, stopper.signal, readWithProgress);
}

// A long restore's answer begins with comments that say how far it has got.
async function readWithProgress(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    text += piece.value;
    const percent = [...piece.value.matchAll(/<!--(\d+)%-->/g)].at(-1)?.[1];
    if (percent) byId("progress").value = done + percent / 100;
  }
  return text;
}

function refuse(name, cause) {
  const [line, file, why] = ["li", "bdi", "span"].map((tag) => document.createElement(tag));
  [file.textContent, why.textContent, line.dataset.outcome] = [name, cause, "refused"];
  line.append(file, " ", why);
  addToReport(line);
}

function addToReport(line) {
  const { outcome } = line.dataset;
  done += 1;
  if ("restored" in line.dataset) {
    byId("restored").append(line);
    for (const it of OUTCOMES) add(`count-${it}`, line.dataset[it]);
  } else {
    byId(outcome === "refused" ? "refused" : "taken").append(line);
    add(`count-${outcome}`, 1);
  }
}

// Returns every file in a dropped file or folder. A folder gives its entries a hundred at a time.
async function filesIn(entry) {
  const name = entry.fullPath.slice(1);
  if (entry.isFile) return [{ name, open: () => new Promise((...ends) => entry.file(...ends)) }];
  const [reader, found] = [entry.createReader(), []];
  try {
    for (;;) {
      const more = await new Promise((...ends) => reader.readEntries(...ends));
      if (!more.length) return found.flat();
      found.push(...(await Promise.all(more.map(filesIn))));
    }
  } catch (error) {
    return [...found.flat(), { name, open: () => Promise.reject(error) }];
  }
}

const entryOf = (file) => ({ name: file.webkitRelativePath || file.name, open: () => file });

for (const label of form.querySelectorAll("label")) label.classList.add("button");

form.addEventListener("change", ({ target }) => {
  const entries = [...target.files].map(entryOf);
  target.value = "";
  if (entries.length) importFiles(entries);
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.querySelector(".drop-zone").classList.toggle("over", type === "dragover");
    if (type !== "drop") return;
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    const found = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : entryOf(item.getAsFile());
    });
    importFiles((await Promise.all(found)).flat());
  });
}

// Back may bring the page out of the browser's memory, with the count that it had then.
window.addEventListener("pageshow", ({ persisted }) => persisted && refreshRemoval());
window.addEventListener("beforeunload", (event) => waiting && event.preventDefault());
