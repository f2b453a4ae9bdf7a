// The colours of everything drawn on a canvas.

export const WELL = "#090b16";
export const GRID = "#191e36";
export const MARKER = "#ffffff";

// O, I, T, L, J, S, Z. Each is light enough that a thin outline of it stands out on the well.
const SHAPES = ["#ffd84d", "#3fd4ee", "#bb86ff", "#ff9f43", "#5c8dff", "#56d97f", "#ff6270"];

/**
 * @param {number} shape
 * @returns {string}
 */
export function colourOf(shape) {
  return SHAPES[shape - 1] ?? MARKER;
}
