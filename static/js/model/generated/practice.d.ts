/* tslint:disable */
/* eslint-disable */

/**
 * A game at one moment.
 */
export class Checkpoint {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Whether the last clear was a difficult one.
     */
    b2b(): boolean;
    /**
     * How many locks in a row have just cleared.
     */
    combo(): number;
    static of(game: LocalGame): Checkpoint;
    play(): LocalGame;
    static start(setup: string): Checkpoint;
    /**
     * The whole state, as a message.
     */
    state(): string;
    /**
     * The letters of so many pieces, from the live one on.
     */
    tiles(pieces: number): string;
    /**
     * The same moment with more rows waiting. They are written as a board is, oldest first.
     */
    with_incoming(rows: string): Checkpoint;
}

export class LocalGame {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * One entry of `arriving` in the message that [`LocalGame::receive`] takes in next.
     */
    add_arrival(time: number, rows: Uint32Array | number[]): void;
    /**
     * The message of the next change at or before `time`. None means that the game has reached that time.
     */
    advance(time: number): string | undefined;
    /**
     * Whether the key would do anything now.
     */
    allows(key: string): boolean;
    /**
     * When time will next change something; infinity if it will not.
     */
    due(): number;
    holds_keys(): boolean;
    /**
     * The time played.
     */
    now(): number;
    pieces(): number;
    /**
     * The message that answers a key at the present time, unless the key is ignored or has to wait.
     */
    press(key: string): string | undefined;
    /**
     * Takes in the server's [progress](crate::protocol::timed::Progress). If that changed the game here, the result is
     * its whole state.
     */
    receive(ack: number, discarded: number, at: number, clock: number, snapshot?: Uint8Array | number[] | null): string | undefined;
    /**
     * Fast gravity takes a piece down by several rows at once. This is the number of rows down to the first gap on
     * that side which the next fall would pass, or 0.
     */
    rows_to_gap(side: string): number;
    /**
     * The page keeps the game's pace itself, so that the server need never correct it.
     */
    set_pace(pieces_a_second: number): void;
    static start(setup: string, in_match: boolean): LocalGame;
    /**
     * The frames that tell the server all that has happened since the last call, one on each line.
     */
    take_frames(): string;
    /**
     * As JSON, which is `null` under classic rules.
     */
    tally(): string;
}

/**
 * Stands for all that the modules were built from. It is exported so that each holds it for a test to find.
 */
export function stamp(): string;

export function version(): string;

/**
 * The shortest form of a setup, with its first pieces in place of a seed.
 */
export function with_listed_pieces(setup: string): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_checkpoint_free: (a: number, b: number) => void;
    readonly __wbg_localgame_free: (a: number, b: number) => void;
    readonly checkpoint_b2b: (a: number) => number;
    readonly checkpoint_combo: (a: number) => number;
    readonly checkpoint_of: (a: number) => number;
    readonly checkpoint_play: (a: number) => number;
    readonly checkpoint_start: (a: number, b: number) => [number, number, number];
    readonly checkpoint_state: (a: number) => [number, number];
    readonly checkpoint_tiles: (a: number, b: number) => [number, number];
    readonly checkpoint_with_incoming: (a: number, b: number, c: number) => [number, number, number];
    readonly localgame_add_arrival: (a: number, b: number, c: number, d: number) => void;
    readonly localgame_advance: (a: number, b: number) => [number, number];
    readonly localgame_allows: (a: number, b: number, c: number) => number;
    readonly localgame_due: (a: number) => number;
    readonly localgame_holds_keys: (a: number) => number;
    readonly localgame_now: (a: number) => number;
    readonly localgame_pieces: (a: number) => number;
    readonly localgame_press: (a: number, b: number, c: number) => [number, number];
    readonly localgame_receive: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number];
    readonly localgame_rows_to_gap: (a: number, b: number, c: number) => number;
    readonly localgame_set_pace: (a: number, b: number) => void;
    readonly localgame_start: (a: number, b: number, c: number) => [number, number, number];
    readonly localgame_take_frames: (a: number) => [number, number];
    readonly localgame_tally: (a: number) => [number, number];
    readonly stamp: () => [number, number];
    readonly version: () => [number, number];
    readonly with_listed_pieces: (a: number, b: number) => [number, number, number, number];
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path?: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
