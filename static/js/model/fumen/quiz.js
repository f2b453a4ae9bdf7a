// A quiz is a comment that gives the pieces: `#Q=[held](live)others`, and after a `;` the comment
// that follows it. Later pages inherit it, less the pieces that were placed.

/** @typedef {{ hold: string, tiles: string, sequel: string }} Quiz */

const QUIZ = /^#Q=\[([OITLJSZ]?)\]\(([OITLJSZ]?)\)([OITLJSZ]*)/;

/**
 * @param {string} comment
 * @returns {Quiz | null} It has at least one piece in `tiles`.
 */
export function readQuiz(comment) {
  const [head = "", ...tail] = comment.split(";");
  const [, hold = "", live = "", others = ""] =
    QUIZ.exec(head.replace(/\s/g, "").toUpperCase()) ?? [];
  const sequel = tail.join(";");
  if (live) return { hold, tiles: live + others, sequel };
  return hold || others ? { hold: "", tiles: hold + others, sequel } : null;
}

/** @param {Quiz} quiz */
export function writeQuiz({ hold, tiles, sequel }) {
  if (!hold && !tiles) return sequel;
  const pieces = tiles ? `[${hold}](${tiles[0]})${tiles.slice(1)}` : `[](${hold})`;
  return `#Q=${pieces}${sequel && `;${sequel}`}`;
}

/**
 * @param {import("./format.js").Page} page
 * @returns {string} The comment that the next page has unless it brings its own.
 */
export function commentAfter({ comment, piece, lock }) {
  const quiz = readQuiz(comment);
  if (!quiz || !piece || !lock) return comment;
  const { hold, tiles, sequel } = quiz;
  const [live = "", next] = tiles;
  if (piece.letter === live) return writeQuiz({ hold, tiles: tiles.slice(1), sequel });
  if (piece.letter !== (hold || next)) return comment;
  return writeQuiz({ hold: live, tiles: tiles.slice(hold ? 1 : 2), sequel });
}
