// The standings of a room. Rows are changed and moved in place, so the list keeps its focus, its
// scrolling and a screen reader's position.

import { byId } from "../dom.js";
import { announce, say } from "../words.js";

const MOST_PLAYERS_ANNOUNCED = 12;
const FINISHES_ANNOUNCED = 3;
const HIT_SHOWN_FOR = 3000;

const list = byId("standings");
const { me } = byId("room").dataset;
const rowsByMember = () => new Map([...list.children].map((row) => [row.dataset.member, row]));

function markIfMine(row) {
  if (row.dataset.member === me) row.setAttribute("aria-current", "true");
}

function setScore(row, progress, score) {
  row.dataset.progress = progress;
  row.querySelector(".score").textContent = score;
  row.querySelector("progress")?.setAttribute("value", progress);
}

function showHit(row) {
  row.classList.add("hit");
  // By then another element may have taken the row's place.
  setTimeout(() => rowsByMember().get(row.dataset.member)?.classList.remove("hit"), HIT_SHOWN_FOR);
}

// Only what a player could act on is spoken: who came, and the first finishes.
function announceChanges(before, rows) {
  const hasWon = (row) => row?.dataset.status === "won" && row.dataset.progress === "100";
  const came = rows.find(({ dataset }) => !before.has(dataset.member));
  const first = [...list.children].filter(hasWon).slice(0, FINISHES_ANNOUNCED);
  const finisher = first.findLast(({ dataset }) => !hasWon(before.get(dataset.member)));
  if (finisher && finisher.dataset.member !== me) {
    announce(`${say("finished", finisher.dataset)} ${byId("room-state").textContent}`);
  } else if (came && list.children.length <= MOST_PLAYERS_ANNOUNCED) {
    announce(say("joined", came.dataset));
  }
}

// Shows a change: new or changed `rows` as elements, `scores` as [member, progress, score], the
// `order` of all members, and the words that sum them up as `counts`.
export function showStandings({ rows, scores = [], order, counts }) {
  if (counts && byId("counts")) byId("counts").textContent = counts;
  const before = rowsByMember();
  const now = new Map(before);
  for (const row of rows) {
    markIfMine(row);
    const old = before.get(row.dataset.member);
    if (old?.isEqualNode(row)) continue;
    if (old?.classList.contains("hit")) row.classList.add("hit");
    if (old && Number(row.dataset.hits) > Number(old.dataset.hits ?? 0)) showHit(row);
    old?.replaceWith(row);
    now.set(row.dataset.member, row);
  }
  for (const [member, progress, score] of scores) setScore(now.get(`${member}`), progress, score);
  if (order) {
    let next = list.firstElementChild;
    for (const row of order.map((member) => now.get(`${member}`))) {
      if (row === next) next = next.nextElementSibling;
      else list.insertBefore(row, next);
    }
    while (list.children.length > order.length) list.lastElementChild.remove();
  }
  if (rows.length) announceChanges(before, rows);
}

// Takes each member's final score and place from the `rows` that the room has once its round is over.
export function showFinalScores(rows) {
  const shown = rowsByMember();
  for (const { member, progress, result } of rows.map((row) => row.dataset)) {
    if (result && shown.has(member)) setScore(shown.get(member), progress, result);
  }
  const placed = rows.map((row) => row.dataset).filter((it) => it.place && shown.has(it.member));
  list.prepend(...placed.sort((a, b) => a.place - b.place).map((it) => shown.get(it.member)));
}

for (const row of list.children) markIfMine(row);
