// The start screen: from a choice to the parameters of a game.

import { randomRoom } from "../address.js";
import { PUBLIC_ROOM } from "../mode.js";
import { onClick } from "./dom.js";

/** @param {(parameters: URLSearchParams) => void} onChoice */
export function listenToMenu(onChoice) {
  /** @param {Record<string, string>} opponent */
  const versus = (opponent) => onChoice(new URLSearchParams(opponent));

  onClick("[data-solo]", ({ dataset }) => onChoice(new URLSearchParams(dataset.solo)));
  onClick("[data-bot]", ({ dataset }) => versus({ bot: dataset.bot ?? "" }));
  onClick("#invite", () => versus({ room: randomRoom() }));
  onClick("#anyone", () => versus({ room: PUBLIC_ROOM }));
}
