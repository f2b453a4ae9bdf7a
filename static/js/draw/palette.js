// The colours of everything drawn on a canvas.

export const WELL = "#090b16";
export const GRID = "#191e36";
export const MARKER = "#ffffff";

// O, I, T, L, J, S, Z and garbage. In both palettes each has a contrast of at least 3:1 with the
// well, so that the ghost's thin outline stands out.
const USUAL = [
  "#ffd84d",
  "#3fd4ee",
  "#bb86ff",
  "#ff9f43",
  "#5c8dff",
  "#56d97f",
  "#ff6270",
  "#7d849c",
];

// Okabe and Ito's colours, with the mirror pairs L and J, S and Z, far apart.
const SAFE = [
  "#f0e442",
  "#56b4e9",
  "#cc79a7",
  "#e69f00",
  "#0072b2",
  "#009e73",
  "#d55e00",
  "#7d849c",
];

/** Five rows of five, for each shape: ring, bar, cross, slash, spot, four dots and stripes. */
const PATTERNS = [
  "##### #...# #...# #...# #####",
  "..... ..... ##### ..... .....",
  "..#.. ..#.. ##### ..#.. ..#..",
  "...## ..### .###. ###.. ##...",
  "..... .###. .###. .###. .....",
  "##.## ##.## ..... ##.## ##.##",
  ".#.#. .#.#. .#.#. .#.#. .#.#.",
].map((pattern) => pattern.split(" "));

let colourBlind = false;

/** @param {boolean} on Applies to everything drawn from now on. */
export function setColourBlind(on) {
  colourBlind = on;
}

/**
 * @param {number} shape
 * @returns {string}
 */
export function colourOf(shape) {
  return (colourBlind ? SAFE : USUAL)[shape - 1] ?? MARKER;
}

/**
 * @param {number} shape
 * @returns {string[] | undefined} Rows in which `#` is a dark square, if its cells have a pattern.
 */
export function patternOf(shape) {
  return colourBlind ? PATTERNS[shape - 1] : undefined;
}
