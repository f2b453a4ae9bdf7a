// The graph over the game, with its playhead. A click goes there, or to a mark that is near.

import { Surface } from "../../draw/surface.js";
import { paintTimeline, placeAt } from "../../draw/timeline.js";
import { Timeline } from "../../model/review/timeline.js";
import { byId, canvasById } from "../dom.js";

/** @import { Playback } from "../../session/replay/playback.js" */
/** @import { Findings } from "../../session/review/findings.js" */

const REACH_PIXELS = 10;

export class Graph {
  #surface = new Surface(canvasById("timeline"));
  #timeline = new Timeline([], () => 0);
  /** @type {Findings | null} */
  #findings = null;
  #byKey = false;

  /**
   * @param {(piece: number) => void} onPiece
   * @param {(at: number) => void} onPlace From 0 to 1.
   */
  constructor(onPiece, onPlace) {
    byId("timeline").addEventListener("click", ({ clientX }) => {
      const { left, width } = byId("timeline").getBoundingClientRect();
      const at = placeAt(clientX - left, width);
      const mark = this.#timeline.markNear(at, REACH_PIXELS / width);
      if (mark) onPiece(mark.piece);
      else onPlace(at);
    });
  }

  /**
   * @param {Findings | null} findings
   * @param {Playback} playback The graph counts time or keys, as its bar does.
   */
  show(findings, { recording, byKey, length, progress }) {
    const isNew = findings !== this.#findings || byKey !== this.#byKey;
    if (isNew) {
      this.#findings = findings;
      this.#byKey = byKey;
      this.#timeline = new Timeline(findings?.locks ?? [], (piece) => {
        const { count, time } = recording.lockOf(piece);
        return (byKey ? count : time) / (length || 1);
      });
      const hasAttack = this.#timeline.columns.some(({ sent, received }) => sent || received);
      byId("graph").classList.toggle("peaceful", !hasAttack);
    }
    if (this.#timeline.mark(findings?.slips ?? []) || isNew) {
      this.#surface.draw((context) => paintTimeline(context, this.#timeline));
    }
    byId("playhead").style.setProperty("--at", String(progress / (length || 1)));
  }
}
