// The committed WebAssembly modules, loaded for Node.

import { readFileSync } from "node:fs";
import * as engine from "../../static/js/model/generated/engine.js";
import * as replays from "../../static/js/model/generated/replays.js";

for (const [name, module] of Object.entries({ engine, replays })) {
  const path = new URL(`../../static/js/model/generated/${name}_bg.wasm`, import.meta.url);
  module.initSync({ module: readFileSync(path) });
}

export { engine, replays };
