// Browser storage. `area` is "localStorage" or "sessionStorage". A browser may refuse storage, and
// then these functions act as if it were empty.

function withStorage(area, use) {
  try {
    return use(window[area]);
  } catch {
    return null;
  }
}

// Returns all keys of a storage area.
export const keysOf = (area) => withStorage(area, Object.keys) ?? [];

// Returns the value that is stored under a key, or null.
export const recall = (area, key) => withStorage(area, (it) => JSON.parse(it.getItem(key)));

// Stores a value as JSON under a key. Null deletes the key.
export function remember(area, key, value) {
  if (value === null) withStorage(area, (it) => it.removeItem(key));
  else withStorage(area, (it) => it.setItem(key, JSON.stringify(value)));
}
