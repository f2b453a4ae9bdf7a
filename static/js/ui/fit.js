// How large a wall's boards can be, if all are to fit in a box.

/**
 * @param {number[]} groups How many boards stand together in each group. No line breaks a group.
 * @param {{ width: number, height: number }} box
 * @param {(width: number) => { width: number, height: number }} outer The room that one board of
 *   this width takes, with its labels and gaps.
 * @returns {number} The width of a board, in whole pixels. It is at least 8.
 */
export function widestBoard(groups, box, outer) {
  /** @param {number} width */
  const fits = (width) => {
    const tile = outer(width);
    const columns = Math.floor(box.width / tile.width);
    let [lines, used] = [1, 0];
    for (const size of groups) {
      if (size > columns) return false;
      if (used + size > columns) [lines, used] = [lines + 1, 0];
      used += size;
    }
    return lines * tile.height <= box.height;
  };
  let width = Math.floor(box.height / 2);
  while (width > 8 && !fits(width)) width -= 1;
  return Math.max(8, width);
}
