// Players' names. The server has the last word on them; this spares a round trip to hear it.

const LONGEST_NAME = 20;
const FORBIDDEN = /[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Zl}\p{Zp}]/u;

/**
 * @param {string} name Trimmed. An empty one means no name.
 * @returns {string} What is wrong with it, or nothing.
 */
export function faultOf(name) {
  if ([...name.normalize()].length > LONGEST_NAME)
    return `A name has at most ${LONGEST_NAME} characters.`;
  return FORBIDDEN.test(name) ? "A name has no control or direction-changing characters." : "";
}

/**
 * @param {string | null} name
 * @param {string} other
 */
export function isSameName(name, other) {
  return name !== null && keyOf(name) === keyOf(other);
}

/** @param {string} name Upper case joins ß with ss, as the server does. */
function keyOf(name) {
  return name.toLowerCase().toUpperCase().normalize();
}
