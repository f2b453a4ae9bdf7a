// Reads a replay file through the engine, as `tetris replay` does.

/** @import { ReplayEngine } from "./engine.js" */
/** @import { Replay } from "./generated/replays.js" */

/** @typedef {[ms: number, input: string | number[]]} Input */

/**
 * @typedef {object} RecordedGame
 * @property {string | null} id
 * @property {string | null} name
 * @property {boolean} guest
 * @property {unknown} ignored
 * @property {string} file The text of the whole file that holds it.
 * @property {() => Replay} play
 */

/** Its message is one line for the viewer. */
export class BadReplay extends Error {}

const MAX_BYTES = 64 << 20;

/**
 * @param {Blob} blob
 * @param {ReplayEngine} engine
 * @returns {Promise<RecordedGame[]>} At least one.
 */
export async function readReplay(blob, engine) {
  const text = await textOf(blob);
  const file = read(text, engine);
  /** @type {[id: string | null, name: string | null, ignored: unknown, guest: boolean][]} */
  const games = JSON.parse(file.games());
  return games.map(([id, name, ignored, guest], index) => {
    const play = () => /** @type {Replay} */ (file.play(index));
    return { id, name, guest, ignored, file: text, play };
  });
}

/** @param {Blob} blob */
export async function textOf(blob) {
  if (blob.size > MAX_BYTES) throw new BadReplay("it is over 64 MiB");
  const bytes = await blob.arrayBuffer().catch(() => {
    throw new BadReplay("the browser cannot read it");
  });
  return decode(new Uint8Array(bytes));
}

/** @param {Uint8Array} bytes UTF-8, unless a byte order mark says otherwise. */
function decode(bytes) {
  const mark = bytes.subarray(0, 2).join();
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/**
 * @param {string} text
 * @param {ReplayEngine} engine
 */
function read(text, engine) {
  try {
    return engine.ReplayFile.read(text);
  } catch (cause) {
    throw new BadReplay(String(cause));
  }
}
