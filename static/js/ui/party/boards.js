// A round's boards side by side, as large as their box allows.

import { ordinal } from "../../model/party.js";
import { Board } from "../board.js";
import { element, setText, styled } from "../dom.js";
import { widestBoard } from "../fit.js";
import { showIncoming } from "../meter.js";

/** @import { Seat } from "../../model/party.js" */

/** In CSS pixels. Narrower boards have no name, and no shading on their blocks. */
const [NAMED_FROM, SHADED_FROM] = [44, 130];

/** @param {number} width */
const gapFor = (width) => Math.max(2, Math.round(width / 9));
/** @param {number} width */
const labelFor = (width) =>
  width < NAMED_FROM ? 0 : Math.min(56, Math.max(15, Math.round(width / 6)));

class Tile {
  #name = element("bdi");
  #place = styled("b", "place");
  #guest = styled("mark", "guest", "Guest");
  #meter = styled("div", "meter");
  #canvas = document.createElement("canvas");
  board = new Board(this.#canvas);
  item = element(
    "li",
    this.#name,
    styled("div", "frame", this.#canvas, this.#meter, this.#place, this.#guest),
  );
  /** @type {Seat | null} */
  seat = null;

  /**
   * @param {Seat} seat
   * @param {boolean} flat
   */
  show(seat, flat) {
    if (seat.incoming !== this.seat?.incoming || seat.ready !== this.seat?.ready)
      showIncoming(this.#meter, seat.game);
    this.seat = seat;
    setText(this.#name, seat.name ?? "");
    this.#guest.hidden = !seat.guest;
    setText(this.#place, seat.place ? ordinal(seat.place) : "");
    this.item.classList.toggle("out", seat.target === null && seat.place !== 1);
    this.board.show(seat.game, { flat });
  }
}

export class Boards {
  #list;
  /** @type {Tile[]} */
  #tiles = [];
  #flat = true;
  #box = { width: 0, height: 0 };

  /** @param {HTMLElement} list CSS must give it a size that does not depend on its content. */
  constructor(list) {
    this.#list = list;
    new ResizeObserver(([entry]) => {
      this.#box = entry?.contentRect ?? this.#box;
      this.#fit();
    }).observe(list);
  }

  /**
   * @param {Seat[]} seats Only those that have changed are drawn again.
   * @param {(seat: Seat) => { isTarget: boolean, isAttacker: boolean }} [roleOf]
   */
  show(seats, roleOf) {
    if (seats.length !== this.#tiles.length) {
      for (const tile of this.#tiles) tile.board.unmount();
      this.#tiles = seats.map(() => new Tile());
      this.#list.replaceChildren(...this.#tiles.map((tile) => tile.item));
      this.#fit();
    }
    for (const [index, tile] of this.#tiles.entries()) {
      const seat = /** @type {Seat} */ (seats[index]);
      const { isTarget = false, isAttacker = false } = roleOf?.(seat) ?? {};
      if (seat !== tile.seat) tile.show(seat, this.#flat);
      tile.item.classList.toggle("target", isTarget);
      tile.item.classList.toggle("attacker", isAttacker);
    }
  }

  #fit() {
    const groups = this.#tiles.map(() => 1);
    const width = widestBoard(groups, this.#box, (width) => ({
      width: width + gapFor(width),
      height: 2 * width + gapFor(width) + labelFor(width),
    }));
    const sizes = { "--board": width, "--gap": gapFor(width), "--name": labelFor(width) };
    for (const [name, size] of Object.entries(sizes))
      this.#list.style.setProperty(name, `${size}px`);
    this.#list.classList.toggle("tiny", width < NAMED_FROM / 2);
    this.#flat = width < SHADED_FROM;
    for (const tile of this.#tiles) if (tile.seat) tile.show(tile.seat, this.#flat);
  }
}
