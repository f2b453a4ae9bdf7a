// The assignment's thin client: it sends keys, and the server's replies are the game.

import { cellsOf } from "../model/shapes.js";
import { COLUMNS, fold, NO_GAME } from "../model/state.js";
import { Connection } from "../net/connection.js";
import { RoundTrip } from "./round-trip.js";

/** @import { Message } from "../model/state.js" */
/** @import { Listener } from "./session.js" */

export class ThinGame {
  playable = this;
  played = null;
  isConfirmed = true;
  due = Infinity;
  piece = { number: 0, unasked: false };
  #connection;
  #roundTrip = new RoundTrip();
  #game = NO_GAME;
  #paused = false;
  /** Steps that have had no reply yet. A `down` too many would act on the next piece. */
  #unanswered = { right: 0, down: 0 };
  /** Keys that lock a piece and have had no reply yet. */
  #askedLocks = 0;

  /**
   * @param {URL} address
   * @param {Listener} listener
   */
  constructor(address, { driver, onMessage, onRoundTrip, onFailure }) {
    /** @param {string} text */
    const onText = (text) =>
      driver.run((now) => {
        const message = JSON.parse(text);
        if (message.event) this.close();
        this.#note(message);
        onMessage(message, now);
        const ms = this.#roundTrip.received(message, performance.now());
        if (ms !== null) onRoundTrip(ms);
      });
    this.#connection = new Connection(address, { onText, onFailure });
  }

  get isClassic() {
    return !this.#game.modern;
  }

  get rests() {
    return !this.#paused && this.#game.live?.drop === 0 && this.#unanswered.down === 0;
  }

  advance() {}

  rowsToGap() {
    return 0;
  }

  /**
   * It knows the walls and the floor. Only the server knows whether a block is in the way.
   *
   * @param {"left" | "right" | "down"} move
   */
  hasRoom(move) {
    const { live } = this.#game;
    if (!live || this.#paused) return false;
    if (move === "down") return live.drop > this.#unanswered.down;
    const x = live.x + this.#unanswered.right + (move === "left" ? -1 : 1);
    return cellsOf({ ...live, x }).every((cell) => cell.x >= 0 && cell.x < COLUMNS);
  }

  /** @param {string} key */
  play(key) {
    if (this.#paused) return;
    const locksByDown = key === "down" && this.isClassic && this.rests && this.#askedLocks === 0;
    if (key === "drop" || locksByDown) this.#askedLocks += 1;
    if (key === "down" && (this.isClassic || this.hasRoom(key))) this.#unanswered.down += 1;
    if ((key === "left" || key === "right") && this.hasRoom(key)) {
      this.#unanswered.right += key === "left" ? -1 : 1;
    }
    this.#connection.send(key);
    this.#roundTrip.sent(key, this.#game, performance.now());
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.#paused = paused;
    this.#connection.send(paused ? "pause" : "resume");
  }

  flush() {}

  close() {
    this.#connection.close();
  }

  /** @param {Message} message */
  #note(message) {
    const before = this.#game;
    this.#game = fold(before, message);
    const { live, facing, modern } = this.#game;
    if (message.next !== undefined) {
      // The reply to `hold` has a new piece and no board.
      const locked = !!before.live && !!message.board;
      this.piece = { number: this.piece.number + 1, unasked: locked && this.#askedLocks === 0 };
      if (locked && this.#askedLocks > 0) this.#askedLocks -= 1;
      this.#unanswered = { right: 0, down: 0 };
    } else if (message.live && live && before.live) {
      const { right, down } = this.#unanswered;
      const [across, fallen] = [live.x - before.live.x, Math.max(0, live.y - before.live.y)];
      const turned = live.orientation !== before.live.orientation || facing !== before.facing;
      // A blocked step is never answered, and neither is a modern `down` on the ground.
      this.#unanswered = {
        right: turned || across === 0 ? 0 : right - across,
        down: modern && live.drop === 0 ? 0 : Math.max(0, down - fallen),
      };
    }
  }
}
