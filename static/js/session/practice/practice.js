// A practice: its steps, to undo and redo, and the game that goes on from the present one.

import { Checkpoint } from "../../model/generated/practice.js";
import { cellsOfBoard } from "../../model/picture.js";
import { cellsOf, letterOf } from "../../model/shapes.js";
import { fold, NO_GAME } from "../../model/state.js";
import { Driver } from "../driver.js";
import { LocalGame } from "../local.js";
import { playedBoard, stateOf, stepAfter } from "./step.js";

/** @import { Move } from "../../input/bindings.js" */
/** @import { Timing } from "../../input/handling.js" */
/** @import { GameState, Message } from "../../model/state.js" */
/** @import { Step } from "./step.js" */

export class Practice {
  /** @type {Readonly<GameState>} */
  game = NO_GAME;
  #driver;
  #onChange;
  /** @type {Step[]} */
  #steps;
  #index = 0;
  /** Until a key is pressed nothing falls, so there is time to look and to edit. */
  #isRunning = false;
  #isFrozen = false;

  /**
   * @param {Step} first
   * @param {() => Timing} timing
   * @param {(before: Readonly<GameState>, message: Message) => void} onChange
   */
  constructor(first, timing, onChange) {
    this.#steps = [first];
    this.#driver = new Driver(timing);
    this.#onChange = onChange;
    this.#rewind();
  }

  get step() {
    return /** @type {Step} */ (this.#steps[this.#index]);
  }

  /** From the last position that was opened, up to the present step. */
  get steps() {
    return this.#steps.slice(
      this.#last(({ cause }) => cause === "opened"),
      this.#index + 1,
    );
  }

  get canUndo() {
    return this.#index > 0 || this.#isRunning;
  }

  get canRedo() {
    return this.#index < this.#steps.length - 1;
  }

  /** As the first key does. */
  start() {
    if (!this.#isRunning && !this.#isFrozen) this.#run();
  }

  /** Until it goes to a step, no key plays. */
  freeze() {
    this.#isFrozen = true;
    this.#driver.handling.stop();
  }

  /**
   * @param {string} source
   * @param {Move} move
   */
  press(source, move) {
    this.start();
    this.#driver.press(source, move);
  }

  /** @param {string} source */
  release(source) {
    this.#driver.release(source);
  }

  /** @param {Move} move */
  repeat(move) {
    this.start();
    this.#driver.repeat(move);
  }

  releaseAll() {
    this.#driver.releaseAll();
  }

  /** A hold is taken back by itself, before the piece that came before it. */
  undo() {
    this.#goTo(this.game.canHold ? this.#index - 1 : this.#index);
  }

  redo() {
    if (this.canRedo) this.#goTo(this.#index + 1);
  }

  /** Back to the position as it was last set up. The pieces since then can be redone. */
  restart() {
    this.#goTo(this.#last(({ cause }) => cause !== "played"));
  }

  /** Puts the live piece back at the top, where it waits for a key. */
  stop() {
    this.#goTo(this.#index);
  }

  /**
   * @param {Step} step
   * @param {Step | null} [draft] If this is the present step, the new one takes its place.
   */
  add(step, draft) {
    this.#steps.length = this.#index + (this.step === draft ? 0 : 1);
    this.#goTo(this.#steps.push(step) - 1);
  }

  /** @param {(step: Step) => boolean} passes */
  #last(passes) {
    let index = this.#index;
    while (index > 0 && !passes(/** @type {Step} */ (this.#steps[index]))) index--;
    return index;
  }

  /** @param {number} index */
  #goTo(index) {
    const before = this.game;
    this.#index = Math.max(0, index);
    this.#rewind();
    this.#onChange(before, {});
  }

  #rewind() {
    const { checkpoint, position, picture } = this.step;
    this.#driver.handling.stop();
    this.#isRunning = false;
    this.#isFrozen = false;
    this.game = { ...stateOf(checkpoint), ...cellsOfBoard(picture ?? position.board) };
    if (picture) this.game = { ...this.game, live: null };
  }

  #run() {
    const { checkpoint, position } = this.step;
    const engine = checkpoint.play();
    const before = this.game;
    this.#isRunning = true;
    this.game = { ...stateOf(checkpoint), ...cellsOfBoard(playedBoard(position)) };
    this.#onChange(before, {});
    this.#driver.run((now) => {
      const first = JSON.parse(checkpoint.state());
      const game = new LocalGame(engine, first, now - engine.now(), (message) =>
        this.#take(message, engine),
      );
      game.advance(now);
      this.#driver.handling.start(game, now);
    });
  }

  /**
   * @param {Message} message
   * @param {ReturnType<Checkpoint["play"]>} engine
   */
  #take(message, engine) {
    const before = this.game;
    const { live, facing } = before;
    this.game = fold(before, message);
    if (message.board && live) {
      const cells = cellsOf({ ...live, y: live.y + live.drop });
      const placed = { letter: letterOf(live.shape), facing: facing ?? 0, cells };
      const step = stepAfter(this.step, Checkpoint.of(engine), placed, message.cleared ?? []);
      this.#steps.splice(++this.#index, Infinity, step);
      this.game = { ...this.game, ...cellsOfBoard(step.position.board) };
    }
    this.#onChange(before, message);
  }
}
