// The committed WebAssembly module, loaded for Node.

import { readFileSync } from "node:fs";
import * as engine from "../../static/js/model/generated/engine.js";

const path = new URL("../../static/js/model/generated/engine_bg.wasm", import.meta.url);
engine.initSync({ module: readFileSync(path) });

export { engine };
