// Prints what `tetris replay` would for each file that it is given, as one JSON list a line.

import { readFileSync } from "node:fs";
import { engine } from "./engine.js";

for (const path of process.argv.slice(2)) {
  const { setup, inputs } = JSON.parse(readFileSync(path, "utf8")).games[0];
  const game = engine.LocalGame.start(setup, false);
  const arriving = inputs.filter(([, input]) => Array.isArray(input));
  game.receive(JSON.stringify({ ack: 0, at: 0, clock: 0, arriving }));
  const messages = [];
  const show = (text) => text && messages.push({ t: game.now(), ...JSON.parse(text) });
  for (const [time, input] of [...inputs, [inputs.at(-1)[0]]]) {
    while (show(game.advance(time)));
    if (typeof input === "string") show(game.press(input));
  }
  console.log(JSON.stringify(messages));
}
