// What the Node and Bun peers share: the protocol's messages, with no rules behind them.

export const TICK_MS = 500;
const BOARD = [...Array(18).fill(0), 153391104, 153391104];

/** Just enough state for a client to tell a key's reply from a tick. */
export class Piece {
  x = 4;
  y = 1;

  spawn() {
    this.x = 4;
    this.y = 1;
    return JSON.stringify({ live: this.live(), next: 1, board: BOARD });
  }

  /** The reply to a key, if it has one. */
  press(key) {
    if (key === "left") this.x -= 1;
    else if (key === "right") this.x += 1;
    else if (key === "down" && this.y < 19) this.y += 1;
    else if (key === "down" || key === "drop") return this.spawn();
    else if (key !== "cw" && key !== "ccw") return undefined;
    return JSON.stringify({ live: this.live() });
  }

  live() {
    return [1, 0, this.x, this.y, 19 - this.y];
  }
}
