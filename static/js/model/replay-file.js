// Reads a replay file as `tetris replay` does. The engine judges its setups, keys and rows.

/** @import { Engine } from "./engine.js" */

/** @typedef {[ms: number, input: string | number[]]} Input */

/**
 * @typedef {object} RecordedGame
 * @property {boolean} [wonRound]
 * @property {string | null} [id]
 * @property {string | null} [name]
 * @property {string} setup
 * @property {Input[]} inputs
 * @property {Result | null} [result]
 * @property {unknown} [ignored]
 */

/** @typedef {{ event?: string | null } & { [key in "ms" | "score" | "lines"]?: number | null }} Result */

/** Its message is one line for the viewer. */
export class BadReplay extends Error {}

const VERSION = 1;
const MAX_BYTES = 64 << 20;
const MAX_TIME = 1e12;
const MOST = { games: 1000, inputs: 1_000_000, rows: 1000 };
const KEYS = {
  file: ["version", "games"],
  game: ["id", "name", "setup", "inputs", "result", "ignored"],
  result: ["event", "ms", "score", "lines"],
};
const EVENTS = ["gameover", "finished", "win", "opponent-left", "aborted", "left"];

/**
 * @param {Blob} file
 * @param {Engine} engine
 * @returns {Promise<RecordedGame[]>} At least one.
 */
export async function readReplay(file, engine) {
  if (file.size > MAX_BYTES) throw new BadReplay("it is over 64 MiB");
  const bytes = await file.arrayBuffer().catch(() => {
    throw new BadReplay("the browser cannot read it");
  });
  const content = parse(new Uint8Array(bytes)) ?? {};
  const { version, games } = content;
  const inKeys = faultInKeys(content, KEYS.file);
  if (!isWhole(version)) throw malformed(inKeys ?? "it needs a version, which is a whole number");
  if (version !== VERSION) {
    throw new BadReplay(
      `it is of version ${version}, and this release reads only version ${VERSION}`,
    );
  }
  if (inKeys) throw malformed(inKeys);
  if (!Array.isArray(games)) throw malformed("it needs a list of games");
  if (games.length === 0) throw new BadReplay("it holds no game");
  if (games.length > MOST.games) throw malformed(tooMany("games"));
  for (const [index, game] of games.entries()) {
    const fault = faultInKeys(game, KEYS.game) ?? faultInGame(game, engine);
    if (fault) throw malformed(`in game ${index + 1}, ${fault}`);
  }
  // In a party, the one winner of a round may have topped out with the others.
  const winners = games.filter((game) => game.result?.event === "win");
  const winner = games.length > 1 && winners.length === 1 ? winners[0] : null;
  return games.map((game) => ({ ...game, wonRound: game === winner }));
}

/** @param {Uint8Array} bytes UTF-8, unless a byte order mark says otherwise. */
function parse(bytes) {
  const mark = bytes.subarray(0, 2).join();
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark] ?? "utf-8";
  try {
    return JSON.parse(new TextDecoder(encoding).decode(bytes));
  } catch (error) {
    const cause = error instanceof Error ? error.message : "";
    throw malformed(`it is not JSON (${cause.replace(/[\p{C}\s]+/gu, " ").slice(0, 200)})`);
  }
}

/**
 * @param {Record<string, unknown> | null} game
 * @param {Engine} engine
 * @returns {string | undefined}
 */
function faultInGame(game, engine) {
  const { id, name, setup, inputs, result } = game ?? {};
  if (typeof setup !== "string") return "setup must be text, such as seed=7";
  if (!Array.isArray(inputs)) return "inputs must be a list";
  if (inputs.length > MOST.inputs) return tooMany("inputs");
  if (typeof (id ?? "") !== "string") return "id must be text";
  if (typeof (name ?? "") !== "string") return "name must be text";
  const inSetup = engine.check_setup(setup);
  if (inSetup) return `setup: ${inSetup}`;
  let before = 0;
  for (const [index, input] of inputs.entries()) {
    const fault = faultInInput(input, before, engine);
    if (fault) return `input ${index + 1}: ${fault}`;
    before = input[0];
  }
  return faultInKeys(result, KEYS.result) ?? faultInResult(result ?? {});
}

/**
 * @param {unknown} input
 * @param {number} before The time of the input before it.
 * @param {Engine} engine
 * @returns {string | undefined}
 */
function faultInInput(input, before, engine) {
  if (!Array.isArray(input) || input.length !== 2) return "it must be [ms, key] or [ms, rows]";
  const [time, what] = input;
  if (!isWhole(time, MAX_TIME)) return `its time is not a whole number of ms from 0 to ${MAX_TIME}`;
  if (time < before) return `at ${time} ms it follows one at ${before} ms; times must not fall`;
  if (typeof what === "string") return engine.check_key(what);
  if (Array.isArray(what) && what.length > MOST.rows) return tooMany("rows");
  if (Array.isArray(what) && what.every((row) => isWhole(row, 2 ** 32 - 1))) {
    return engine.check_rows(Uint32Array.from(what));
  }
  return "it must be [ms, key] or [ms, rows], with each row a number as in board";
}

/**
 * @param {Result} result
 * @returns {string | undefined}
 */
function faultInResult(result) {
  if (typeof result !== "object" || Array.isArray(result)) return "result must be an object";
  const { event, ms, score, lines } = result;
  if (!EVENTS.includes(event ?? "left"))
    return `the result's event must be one of ${EVENTS.join(", ")}`;
  const wrong = Object.entries({ ms, score, lines }).find(([, value]) => !isWhole(value ?? 0));
  return wrong && `the result's ${wrong[0]} must be a whole number`;
}

/**
 * Unknown keys are allowed, but one such as "Result" would leave the result unchecked.
 *
 * @param {unknown} object
 * @param {string[]} known
 * @returns {string | undefined}
 */
function faultInKeys(object, known) {
  if (typeof object !== "object" || Array.isArray(object)) return undefined;
  const isMiscased = (/** @type {string} */ key) =>
    !known.includes(key) && known.includes(key.toLowerCase());
  const key = Object.keys(object ?? {}).find(isMiscased);
  return key && `it has the key "${key}", which must be written in lower case`;
}

/** @param {keyof typeof MOST} items */
function tooMany(items) {
  return `a list has more than ${MOST[items]} ${items}`;
}

/**
 * @param {unknown} value
 * @param {number} [most]
 */
function isWhole(value, most = 2 ** 64) {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most;
}

/** @param {string} cause */
function malformed(cause) {
  return new BadReplay(`it is not a replay file: ${cause}`);
}
