/* tslint:disable */
/* eslint-disable */

export class Replay {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The letters of the pieces that follow the live one at a moment.
     */
    coming(count: number, time: number, pieces: number): string;
    /**
     * As JSON, in the form that the file has.
     */
    inputs(): string;
    /**
     * Whether the last of `count` inputs is a repeat of a held key.
     */
    is_repeat(count: number): boolean;
    locks(): Float64Array;
    /**
     * The lines that `tetris replay` prints from the last of `count` inputs, or from the start, up to `time`.
     */
    messages(count: number, time: number): string;
    /**
     * How the file's result differs from what its inputs give, if it does.
     */
    mismatch(): string | undefined;
    /**
     * The time played at the end.
     */
    ms(): number;
    outside_event(): string | undefined;
    setup(): string;
    /**
     * The whole state at a moment.
     */
    state(count: number, time: number): string;
    /**
     * Why the last of `count` inputs did nothing.
     */
    why_ignored(count: number): string | undefined;
}

export class ReplayFile {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * For each game, as JSON: its id, its name, its ignored words, and whether it is a guest's.
     */
    games(): string;
    play(index: number): Replay | undefined;
    static read(text: string): ReplayFile;
}

/**
 * Stands for all that the modules were built from. It is exported so that each holds it for a test to find.
 */
export function stamp(): string;

export function version(): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_replay_free: (a: number, b: number) => void;
    readonly __wbg_replayfile_free: (a: number, b: number) => void;
    readonly replay_coming: (a: number, b: number, c: number, d: number) => [number, number];
    readonly replay_inputs: (a: number) => [number, number];
    readonly replay_is_repeat: (a: number, b: number) => number;
    readonly replay_locks: (a: number) => [number, number];
    readonly replay_messages: (a: number, b: number, c: number) => [number, number];
    readonly replay_mismatch: (a: number) => [number, number];
    readonly replay_ms: (a: number) => number;
    readonly replay_outside_event: (a: number) => [number, number];
    readonly replay_setup: (a: number) => [number, number];
    readonly replay_state: (a: number, b: number, c: number) => [number, number];
    readonly replay_why_ignored: (a: number, b: number) => [number, number];
    readonly replayfile_games: (a: number) => [number, number];
    readonly replayfile_play: (a: number, b: number) => number;
    readonly replayfile_read: (a: number, b: number) => [number, number, number];
    readonly stamp: () => [number, number];
    readonly version: () => [number, number];
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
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
