// Browser storage. `area` is "localStorage" or "sessionStorage". A browser may refuse storage, and
// then these functions act as if it were empty.

// Returns all keys of a storage area.
export function keysOf(area) {
  try {
    return Object.keys(window[area]);
  } catch {
    return [];
  }
}

// Returns the value that is stored under a key, or null.
export function recall(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

// Stores a value as JSON under a key. Null deletes the key.
export function remember(area, key, value) {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
  } catch {}
}
