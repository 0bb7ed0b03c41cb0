// The page's words, which the server has put into the player's language.

const words = JSON.parse(document.body.dataset.words);

// The text for a key, with its blanks filled in. Undefined if there is none.
export const say = (key, values = {}) =>
  words[key]?.replace(/%\((\w+)\)s|%%/g, (_, name) => (name ? values[name] : "%"));
