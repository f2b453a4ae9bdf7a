// The inputs around the one that was played last, and what that one did.

import { formatTime } from "../../model/pace.js";
import { byId, element, setText } from "../dom.js";

/** @import { Playback } from "../../session/replay/playback.js" */
/** @import { Recording } from "../../session/replay/recording.js" */

const LISTED = 9;

export class Inputs {
  /** The buttons stay and their texts change, so that a click during play still lands. */
  #buttons = Array.from({ length: LISTED }, () => document.createElement("button"));
  #shownMessages = "";

  /** @param {(count: number) => void} onChoose */
  constructor(onChoose) {
    for (const button of this.#buttons) {
      button.append(element("span"), element("span"), element("b"));
      button.addEventListener("click", () => onChoose(Number(button.value)));
      byId("inputs").append(element("li", button));
    }
  }

  /** @param {Playback} playback */
  show(playback) {
    const { recording, moment, playing } = playback;
    this.#showList(recording, moment.count);
    this.#showMessages(playback);
    const why = recording.whyIgnored(moment.count);
    const name = nameOf(recording, moment.count);
    // A screen reader follows steps, but could not keep up with play.
    byId("effect").ariaLive = playing ? "off" : "polite";
    byId("effect").classList.toggle("ignored", why !== undefined);
    setText("effect", why ? `${name} was ignored: ${why}` : name);
    setText("ignored-count", recording.ignored.length.toLocaleString());
    byId("next-ignored").hidden = recording.ignored.length === 0;
  }

  /**
   * @param {Recording} recording
   * @param {number} current
   */
  #showList(recording, current) {
    const total = recording.inputs.length;
    const first = Math.max(0, Math.min(current - (LISTED >> 1), total + 1 - LISTED));
    const hadFocus = byId("inputs").contains(document.activeElement);
    for (const [place, button] of this.#buttons.entries()) {
      const count = first + place;
      const ignored = recording.whyIgnored(count) !== undefined;
      const texts = [
        count ? count.toLocaleString() : "",
        formatTime(recording.afterInput(count).time, 3),
        nameOf(recording, count) + (ignored ? " (ignored)" : ""),
      ];
      for (const [index, cell] of [...button.children].entries()) {
        if (cell.textContent !== texts[index]) cell.textContent = texts[index] ?? "";
      }
      button.value = String(count);
      button.hidden = count > total;
      button.tabIndex = count === current ? 0 : -1;
      button.ariaCurrent = String(count === current);
      button.classList.toggle("ignored", ignored);
    }
    if (hadFocus) this.#buttons[current - first]?.focus({ preventScroll: true });
  }

  /** @param {Playback} playback */
  #showMessages({ recording, moment }) {
    const { before, caused, after } = recording.messagesAround(moment);
    const shown = [before, caused, after].join("\n");
    if (shown === this.#shownMessages) return;
    this.#shownMessages = shown;
    const log = byId("messages");
    log.replaceChildren(
      ...before.map((line) => element("div", ...breakable(line))),
      ...caused.map((line) => element("div", element("mark", ...breakable(line)))),
      ...after.map((line) => element("div", ...breakable(line))),
    );
    log.scrollTop = log.scrollHeight;
  }
}

/**
 * @param {Recording} recording
 * @param {number} count
 */
function nameOf(recording, count) {
  const input = recording.inputs[count - 1]?.[1] ?? "start";
  if (typeof input === "string") return recording.isRepeat(count) ? `${input} (repeat)` : input;
  return input.length === 1 ? "1 row arrives" : `${input.length.toLocaleString()} rows arrive`;
}

/** @param {string} line It may wrap after each comma, so that no number is cut in two. */
function breakable(line) {
  return line.split(",").flatMap((part, index) => (index ? [",", element("wbr"), part] : [part]));
}
