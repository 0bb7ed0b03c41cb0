// Browser storage. A browser may refuse it, and then the game goes on without.

export function keysOf(area) {
  try {
    return Object.keys(window[area]);
  } catch {
    return [];
  }
}

export function recall(area, key) {
  try {
    return JSON.parse(window[area].getItem(key));
  } catch {
    return null;
  }
}

export function remember(area, key, value) {
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, JSON.stringify(value));
  } catch {}
}
