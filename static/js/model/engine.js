// Loads the server's own rules, compiled to WebAssembly.

/** @typedef {typeof import("./generated/engine.js")} Engine */
/** @typedef {typeof import("./generated/replays.js")} ReplayEngine */

/** After this long a game starts without the engine. A later one may still get it. */
const PATIENCE_MS = 5000;

const waitForEngine = loader(() => import("./generated/engine.js"));

export const waitForReplayEngine = loader(() => import("./generated/replays.js"));

/**
 * @template {{ default: () => Promise<unknown> }} Module
 * @param {() => Promise<Module>} load
 * @returns {() => Promise<Module | null>} `null` if it does not load. A later call tries again.
 */
function loader(load) {
  /** @type {Promise<Module> | null} */
  let loading = null;
  return () => {
    loading ??= load().then(async (module) => {
      await module.default();
      return module;
    });
    return loading.catch(() => {
      loading = null;
      return null;
    });
  };
}

/** @returns {Promise<Engine | null>} `null` if it does not load soon. */
export function loadEngine() {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  return Promise.race([waitForEngine(), late]);
}
