// Steps through each file that it is given as the replay page does, and prints the messages that it
// passes and whether the result is wrong, as one line of JSON for each file.

import { readFileSync } from "node:fs";
import { readReplay } from "../../static/js/model/replay-file.js";
import { Playback } from "../../static/js/session/replay/playback.js";
import { Recording } from "../../static/js/session/replay/recording.js";
import { replays } from "./engine.js";

for (const path of process.argv.slice(2)) {
  const [game] = await readReplay(new Blob([readFileSync(path)]), replays);
  const recording = new Recording(game);
  const playback = new Playback(recording);
  const lines = [];
  for (let count = 0; count <= recording.inputs.length; count++) {
    const { before, caused } = recording.messagesAround(playback.moment);
    lines.push(...before, ...caused);
    playback.nextKey();
  }
  lines.push(...recording.messagesAround(playback.moment).after);
  console.log(JSON.stringify({ lines, wrong: recording.mismatch !== null }));
}
