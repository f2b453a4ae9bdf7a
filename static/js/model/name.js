// Players' names. The server has the last word on them; this spares a round trip to hear it.

const LONGEST_NAME = 20;
const FORBIDDEN = /[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}\ufffd]/u;
const VISIBLE = /[^\s\p{Default_Ignorable_Code_Point}\u2800]/u;
/** From the first visible character to the last. */
const VISIBLE_PART = new RegExp(`${VISIBLE.source}(.*${VISIBLE.source})?`, "u");

/**
 * @param {string} name Trimmed. An empty one means no name.
 * @returns {string} What is wrong with it, or nothing.
 */
export function faultOf(name) {
  if ([...name.normalize()].length > LONGEST_NAME)
    return `A name has at most ${LONGEST_NAME} characters.`;
  if (FORBIDDEN.test(name)) return "A name has no control or direction-changing characters.";
  return name === "" || VISIBLE.test(name) ? "" : "A name has at least one visible character.";
}

/**
 * @param {string | null} name
 * @param {string} other
 */
export function isSameName(name, other) {
  return name !== null && keyOf(name) === keyOf(other);
}

/** @param {string} name As on the server, ß is ss, and invisible ends do not count. */
function keyOf(name) {
  const [visible = ""] = name.match(VISIBLE_PART) ?? [];
  return visible.toLowerCase().toUpperCase().normalize();
}
