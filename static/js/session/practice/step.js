// One step of a practice: a position at the start of a piece, and the engine's game at that moment.

import { Checkpoint, with_listed_pieces } from "../../model/generated/practice.js";
import {
  boardOf,
  EMPTY_ROW,
  isFull,
  LETTERS,
  MAX_ROWS,
  padded,
  queryOf,
  trimmed,
} from "../../model/position.js";
import { fold, NO_GAME, ROWS } from "../../model/state.js";

/** @import { Placement } from "../../model/fumen/format.js" */
/** @import { Position } from "../../model/position.js" */
/** @import { GameState } from "../../model/state.js" */

/**
 * @typedef {object} Step
 * @property {Position} position
 * @property {Checkpoint} checkpoint
 * @property {"opened" | "edited" | "played"} cause
 * @property {Placement} [placed] The piece whose lock led here.
 * @property {string[]} [picture] Shown in place of the game until a key is pressed.
 */

/** Its message is the reason. */
export class BadPosition extends Error {}

const PARAMETERS = ["board", "tiles", "hold", "incoming", "gravity", "level", "seed", "rules"];
const MAX_TILES = 2000;

/**
 * @param {Iterable<[string, string]>} parameters As in the address. With no pieces, it has new ones.
 * @returns {Position}
 * @throws {BadPosition}
 */
export function readPosition(parameters) {
  const given = new URLSearchParams();
  for (const [name, value] of parameters) given.append(name.trim().toLowerCase(), value);
  for (const name of given.keys()) {
    if (given.getAll(name).length > 1) throw new BadPosition(`${name} is repeated`);
    if (PARAMETERS.includes(name)) continue;
    throw new BadPosition(`“${name.slice(0, 40)}” is none of ${PARAMETERS.join(", ")}`);
  }
  const [board = [], incoming = []] = ["board", "incoming"].map((name) => rowsOf(given.get(name)));
  given.delete("incoming");
  given.set("board", board.map((row) => (isFull(row) ? EMPTY_ROW : row)).join("/"));
  if (!given.has("tiles") && !given.has("seed")) {
    given.set("seed", String(crypto.getRandomValues(new BigUint64Array(1))[0]));
  }
  const setup = new URLSearchParams(ask(() => with_listed_pieces(setupOf(given))));
  const tiles = setup.get("tiles") ?? "";
  if (tiles.length > MAX_TILES) throw new BadPosition("the queue has more than 2,000 pieces");
  return {
    modern: setup.has("rules"),
    board: trimmed(board),
    tiles,
    hold: setup.get("hold") ?? "",
    incoming: trimmed(incoming),
    gravity: !setup.has("gravity"),
    level: Number(setup.get("level") ?? 1),
  };
}

/**
 * @param {Position} position
 * @param {Step["cause"]} cause
 * @returns {Step}
 * @throws {BadPosition}
 */
export function stepAt(position, cause) {
  const board = playedBoard(position);
  const setup = setupOf(new URLSearchParams(queryOf({ ...position, board, incoming: [] })));
  const checkpoint = ask(() => Checkpoint.start(setup).with_incoming(position.incoming.join("/")));
  const picture = position.board.some(isFull) ? position.board : undefined;
  return { position, checkpoint, cause, picture };
}

/**
 * The game goes on, so a combo or a back-to-back can still answer the rows.
 *
 * @param {Step} step
 * @param {string[]} rows
 * @returns {Step}
 * @throws {BadPosition}
 */
export function stepWithIncoming({ position, checkpoint, picture }, rows) {
  const incoming = [...position.incoming, ...rows];
  if (incoming.length > MAX_ROWS) throw new BadPosition(`at most ${MAX_ROWS} rows can wait`);
  return {
    position: { ...position, incoming },
    checkpoint: checkpoint.with_incoming(rows.join("/")),
    cause: "edited",
    picture,
  };
}

/**
 * @param {Step} step
 * @param {Checkpoint} checkpoint Just after a lock.
 * @param {Placement} placed
 * @param {number[]} cleared
 * @returns {Step}
 */
export function stepAfter({ position }, checkpoint, placed, cleared) {
  const game = stateOf(checkpoint);
  const gone = position.incoming.length - game.incoming;
  const [before, after] = [playedBoard(position), boardOf(game)];
  // The engine's cells have no grey, so it is carried over from the rows as they were. Rows that
  // stopped waiting were either cancelled or have risen, and the number of cells tells which.
  const kept = padded(before, MAX_ROWS).filter((_, i) => !cleared.includes(i + ROWS - MAX_ROWS));
  const rose = cellsIn(after) !== cellsIn(before) + 4 - EMPTY_ROW.length * cleared.length;
  const moved = rose ? [...kept, ...position.incoming.slice(0, gone)] : kept;
  const board = after.map((row, index) => {
    const old = moved.at(index - after.length) ?? EMPTY_ROW;
    return row.replace(/[^.]/g, (letter, x) => (old[x] && old[x] !== "." ? old[x] : letter));
  });
  return {
    position: {
      ...position,
      board,
      tiles: checkpoint.tiles(position.tiles.length),
      hold: game.hold ? (LETTERS[game.hold] ?? "") : "",
      incoming: position.incoming.slice(gone),
      level: game.level,
    },
    checkpoint,
    cause: "played",
    placed,
  };
}

/**
 * @param {Position} position
 * @returns {string[]} No game can start with a full row, so those are left out.
 */
export function playedBoard({ board }) {
  return board.filter((row) => !isFull(row));
}

/**
 * @param {Checkpoint} checkpoint
 * @returns {GameState}
 */
export function stateOf(checkpoint) {
  return fold(NO_GAME, JSON.parse(checkpoint.state()));
}

/** @param {URLSearchParams} parameters The page's defaults are not those of `/ws`. */
function setupOf(parameters) {
  return `${new URLSearchParams({ rules: "srs", gravity: "off", ...Object.fromEntries(parameters) })}`;
}

/** @param {string | null} text */
function rowsOf(text) {
  const rows = text?.trim() ? text.toUpperCase().replaceAll("#", "X").split("/") : [];
  return rows.map((row) => row.trim());
}

/** @param {string[]} board */
function cellsIn(board) {
  return board.join("").replaceAll(".", "").length;
}

/**
 * @template T
 * @param {() => T} question For the engine, which throws its reasons as strings.
 * @returns {T}
 */
function ask(question) {
  try {
    return question();
  } catch (error) {
    throw typeof error === "string" ? new BadPosition(error) : error;
  }
}
