// The words that a player sent and that were no keys, as a replay file notes them.

const MOST_WORDS = 5;
const LONGEST_WORD = 20;

/**
 * @param {unknown} ignored A game's `ignored`. No file is refused for it, so it may be anything.
 * @returns {string} A sentence, or nothing.
 */
export function describeIgnored(ignored) {
  const { count, words } = Object(ignored);
  if (!Number.isSafeInteger(count) || count < 1 || !Array.isArray(words)) return "";
  const shown = words.slice(0, MOST_WORDS).filter((word) => typeof word === "string");
  const which = shown.length > 0 ? `: ${shown.map(quote).join(", ")}` : "";
  if (count === 1) return `1 word was no key, and was ignored${which}.`;
  return `${count.toLocaleString()} words were no keys, and were ignored${which}.`;
}

/** @param {string} word A character that would not show, or would disturb the line, is spelt out. */
function quote(word) {
  const characters = [...word.slice(0, 2 * LONGEST_WORD + 1)];
  const kept = characters.slice(0, LONGEST_WORD).join("");
  const spelt = kept.replace(/\p{C}/gu, (odd) => `\\u{${odd.codePointAt(0)?.toString(16)}}`);
  return `“${spelt}${characters.length > LONGEST_WORD ? "…" : ""}”`;
}
