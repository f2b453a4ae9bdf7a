// The address bar and the browser's Back. Away from the menu the page keeps a second entry in the
// history, so that Back comes to the page instead of leaving it.

const [FIRST, SECOND] = ["first", "second"];

export class PageHistory {
  #address = location.href;
  #catching = false;

  /** @param {() => void} onBack */
  constructor(onBack) {
    if (history.state !== SECOND) history.replaceState(FIRST, "");
    addEventListener("popstate", ({ state }) => {
      // Only an edit after a `#` makes an entry with no state, and a board may be written there.
      if (state === null) return location.reload();
      history.replaceState(state, "", this.#address);
      if (state === SECOND) return;
      if (!this.#catching) return history.back();
      onBack();
      this.catchBack(this.#catching);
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
    if (catching && history.state === FIRST) history.pushState(SECOND, "");
  }
}
