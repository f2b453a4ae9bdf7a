// Sounds, synthesised as short runs of notes.

/** @import { SoundName } from "./cues.js" */

/**
 * @typedef {object} Tune
 * @property {OscillatorType} wave
 * @property {number[]} notes In semitones from concert A.
 * @property {number} seconds For each note.
 * @property {number} gain
 */

/** @type {Record<SoundName, Tune>} */
const TUNES = {
  move: { wave: "triangle", notes: [-5], seconds: 0.025, gain: 0.05 },
  turn: { wave: "triangle", notes: [2], seconds: 0.04, gain: 0.07 },
  hold: { wave: "sine", notes: [-2, 3], seconds: 0.04, gain: 0.1 },
  lock: { wave: "triangle", notes: [-21], seconds: 0.08, gain: 0.22 },
  clear: { wave: "triangle", notes: [3, 7, 10], seconds: 0.055, gain: 0.16 },
  great: { wave: "square", notes: [3, 7, 10, 15, 19], seconds: 0.055, gain: 0.06 },
  level: { wave: "triangle", notes: [3, 10, 15, 22], seconds: 0.07, gain: 0.16 },
  attack: { wave: "sawtooth", notes: [10, 22], seconds: 0.04, gain: 0.04 },
  incoming: { wave: "sawtooth", notes: [-17, -18], seconds: 0.09, gain: 0.08 },
  count: { wave: "sine", notes: [0], seconds: 0.14, gain: 0.16 },
  go: { wave: "sine", notes: [12], seconds: 0.22, gain: 0.16 },
  win: { wave: "triangle", notes: [3, 7, 10, 15, 10, 15], seconds: 0.11, gain: 0.18 },
  lose: { wave: "triangle", notes: [-2, -5, -9, -14], seconds: 0.15, gain: 0.18 },
};

const CONCERT_A_HZ = 440;
const SILENCE = 0.001;
/** Longer than any tune. */
const REST_AFTER_MS = 3000;

export class Sound {
  #isMuted;
  /** @type {AudioContext | null} */
  #context = null;
  #isNeeded = false;
  #restTimer = 0;

  /** @param {() => boolean} isMuted */
  constructor(isMuted) {
    this.#isMuted = isMuted;
    // Browsers allow sound only from a press. Opening the device is slow, so the press goes first.
    for (const type of ["keydown", "pointerup"]) addEventListener(type, () => this.wake());
  }

  /**
   * An open device costs CPU even in silence. It rests only between games, since waking takes time.
   *
   * @param {boolean} isNeeded
   */
  setNeeded(isNeeded) {
    this.#isNeeded = isNeeded;
    if (this.#context) this.wake();
  }

  wake() {
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => this.#rest(), REST_AFTER_MS);
    if (this.#isMuted() || this.#context?.state === "running" || !window.AudioContext) return;
    this.#context ??= new AudioContext();
    // A machine without a sound device plays in silence.
    this.#context.resume().catch(() => {});
  }

  #rest() {
    if (!this.#isNeeded || this.#isMuted()) this.#context?.suspend().catch(() => {});
  }

  /** @param {SoundName} name */
  play(name) {
    const context = this.#context;
    if (this.#isMuted() || context?.state !== "running") return;
    const { wave, notes, seconds, gain } = TUNES[name];
    for (const [index, note] of notes.entries()) {
      const start = context.currentTime + index * seconds;
      const end = start + 1.5 * seconds;
      const frequency = CONCERT_A_HZ * 2 ** (note / 12);
      const oscillator = new OscillatorNode(context, { type: wave, frequency });
      const envelope = new GainNode(context, { gain: 0 });
      envelope.gain.setValueAtTime(gain, start).exponentialRampToValueAtTime(SILENCE, end);
      oscillator.connect(envelope).connect(context.destination);
      oscillator.start(start);
      oscillator.stop(end);
    }
  }
}
