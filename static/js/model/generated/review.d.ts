/* tslint:disable */
/* eslint-disable */

export class Review {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Judges one more piece: its verdict, and from an inaccuracy on also its sight.
     */
    next(): string | undefined;
    static open(text: string, index: number): Review;
    /**
     * The figures of each piece, which need no search.
     */
    outline(): string;
    summary(): string;
}

/**
 * The expert's line of play: for each piece, where it goes and the board that it lands on.
 */
export function advise(sight: string): string;

/**
 * Judges a placement as the review does, and says whether it is nearly as good as the best.
 */
export function judge(sight: string, cells: string, spin?: string | null): string;

/**
 * Stands for all that the modules were built from. It is exported so that each holds it for a test to find.
 */
export function stamp(): string;

export function version(): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_review_free: (a: number, b: number) => void;
    readonly advise: (a: number, b: number) => [number, number, number, number];
    readonly judge: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly review_next: (a: number) => [number, number];
    readonly review_open: (a: number, b: number, c: number) => [number, number, number];
    readonly review_outline: (a: number) => [number, number];
    readonly review_summary: (a: number) => [number, number];
    readonly stamp: () => [number, number];
    readonly version: () => [number, number];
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
