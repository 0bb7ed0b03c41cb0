// What a page has not had acknowledged: its actions, and the path of its cursor. They wait in the
// browser's storage, so that any later page can deliver them. That is safe even while their own
// page lives, since actions are numbered and a game keeps only one path.

import { post } from "../net/request.js";
import { keysOf, recall, remember } from "../storage.js";
import { backOff, batchOf, isFromGame, isRefusal, sleep } from "./protocol.js";

const PREFIX = "owed ";
const PATH_PREFIX = `${PREFIX}path `;
// Paths are large. If they never get through, they must still leave room for moves.
const MOST_PATHS = 8;
const LOOK_AGAIN_AFTER = 500;

const deliveries = new Map();

const storedKeys = (prefix) => keysOf("localStorage").filter((key) => key.startsWith(prefix));

// `owed` has the `page`, `first`, `actions`, `version` and `at` of a batch. Null forgets it.
export const keep = (url, page, owed) =>
  remember("localStorage", `${PREFIX}${url} ${page}`, owed && { url, page, ...owed });

// Stores a path and starts to deliver it. `movesUrl` is where its game's moves go.
export function sendPath(movesUrl, path) {
  const key = `${PATH_PREFIX}${Date.now()}`;
  const owed = { url: movesUrl.replace(/moves$/, "path"), movesUrl, path };
  remember("localStorage", key, owed);
  const oldest = storedKeys(PATH_PREFIX).sort().slice(0, -MOST_PATHS);
  for (const it of oldest) remember("localStorage", it, null);
  start(key, owed);
}

// Starts on all that is owed, except by the page `ownPage`. Returns each with its `done` promise.
export function deliverOwed(ownPage) {
  for (const key of storedKeys(PREFIX)) {
    const owed = !deliveries.has(key) && recall("localStorage", key);
    if (owed && (owed.path || owed.page !== ownPage)) start(key, owed);
  }
  return [...deliveries.values()];
}

function start(key, owed) {
  const done = (owed.path ? deliverPath(owed) : deliverActions(owed)).then(() => {
    // Its own page may have added to it meanwhile.
    const isUnchanged = JSON.stringify(recall("localStorage", key)) === JSON.stringify(owed);
    if (isUnchanged) remember("localStorage", key, null);
    deliveries.delete(key);
  });
  deliveries.set(key, { ...owed, done });
}

async function deliverActions(owed) {
  let rest = owed;
  while (true) {
    const { fields, count, complete } = batchOf(rest);
    if (!(await deliver(owed.url, fields)) || complete) return;
    rest = { ...rest, first: rest.first + count, actions: rest.actions.slice(count) };
  }
}

async function deliverPath({ url, movesUrl, path }) {
  // The server takes a path only once it has the move that ended the game.
  while (storedKeys(`${PREFIX}${movesUrl} `).length) await sleep(LOOK_AGAIN_AFTER);
  await deliver(url, { path });
}

// Posts until the server itself has answered. Returns false if it has refused.
async function deliver(url, fields) {
  for (let failures = 0; ; failures++) {
    const answer = await post(url, fields);
    if (isFromGame(answer)) return true;
    if (isRefusal(answer.response)) return false;
    await sleep(backOff(failures, answer.response));
  }
}
