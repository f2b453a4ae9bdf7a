// The review module, loaded for Node, and an expert that answers with no worker.

import { readFileSync } from "node:fs";
import { initSync } from "../../static/js/model/generated/review.js";
import { readReplay } from "../../static/js/model/replay-file.js";
import { Recording } from "../../static/js/session/replay/recording.js";
import * as answers from "../../static/js/session/review/answers.js";
import { NoAnswer } from "../../static/js/session/review/expert.js";
import { Reviewing } from "../../static/js/session/review/reviewing.js";
import { replays } from "./engine.js";

const path = new URL("../../static/js/model/generated/review_bg.wasm", import.meta.url);
initSync({ module: readFileSync(path) });

const byName = { ...answers };

export const expert = {
  async ask(name, ...details) {
    try {
      return byName[name](...details);
    } catch (error) {
      throw new NoAnswer(String(error));
    }
  },
};

/** The expert's answers need no timer, so all of them come before this does. */
export function settled() {
  return new Promise(setImmediate);
}

export function fileOf(...games) {
  return JSON.stringify({ version: 1, games });
}

/** It drops each piece where it enters, until it tops out. */
export function careless(setup) {
  const inputs = Array.from({ length: 30 }, (_, index) => [100 * (index + 1), "drop"]);
  return { setup: `gravity=off&${setup}`, inputs };
}

export async function recordingOf(game) {
  const [recorded] = await readReplay(new Blob([fileOf(game)]), replays);
  return new Recording(recorded);
}

export async function findingsOf(game) {
  const reviewing = new Reviewing(fileOf(game), expert, () => {});
  reviewing.want([0]);
  await settled();
  return reviewing.of(0);
}
