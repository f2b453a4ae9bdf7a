// Loads the server's own rules, compiled to WebAssembly.

/** @typedef {typeof import("./generated/engine.js")} Engine */

/** After this long a game starts without the engine. A later one may still get it. */
const PATIENCE_MS = 5000;

/** @type {Promise<Engine> | null} */
let loading = null;

/** @returns {Promise<Engine | null>} `null` if it does not load. */
export function waitForEngine() {
  loading ??= import("./generated/engine.js").then(async (engine) => {
    await engine.default();
    return engine;
  });
  return loading.catch(() => {
    loading = null;
    return null;
  });
}

/** @returns {Promise<Engine | null>} `null` if it does not load soon. */
export function loadEngine() {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  return Promise.race([waitForEngine(), late]);
}
