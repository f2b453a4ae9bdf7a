// The address bar and the browser's Back. Away from the menu the page keeps a second entry in the
// history, so that Back comes to the page instead of leaving it.

const [FIRST, SECOND] = ["first", "second"];

/** @returns {string} What has loaded this page: `navigate`, `reload` or `back_forward`. */
export function causeOfLoad() {
  const [load] = performance.getEntriesByType("navigation");
  return load instanceof PerformanceNavigationTiming ? load.type : "navigate";
}

export class PageHistory {
  #address = location.href;
  #catching = false;
  /** Whether the page is on its way back to the second entry. */
  #returning = false;

  /** @param {() => void} onBack */
  constructor(onBack) {
    if (history.state !== SECOND) history.replaceState(FIRST, "");
    addEventListener("popstate", ({ state }) => {
      // Only an edit after a `#` makes an entry with no state, and a board may be written there.
      if (state === null) return location.reload();
      history.replaceState(state, "", this.#address);
      this.#returning = state === FIRST && this.#catching;
      if (state === SECOND) return;
      if (!this.#catching) return history.back();
      onBack();
      // Chrome's Back skips a page that has added an entry with no key or click since the last Back.
      this.#returning = this.#catching;
      if (this.#returning) history.forward();
    });
  }

  /** @param {URL} address */
  show(address) {
    this.#address = address.href;
    history.replaceState(history.state, "", address);
  }

  /** @param {boolean} catching */
  catchBack(catching) {
    this.#catching = catching;
    if (catching && history.state === FIRST && !this.#returning) history.pushState(SECOND, "");
  }
}
