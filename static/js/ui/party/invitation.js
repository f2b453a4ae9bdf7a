// How others get in: the code, the link and its QR code.

import { isLoopback } from "../../net/address.js";
import { fetchImage, withQuery } from "../../net/api.js";
import { copyLink } from "../copy.js";
import { byId, inputById, onClick, setText } from "../dom.js";

export class Invitation {
  #link = inputById("party-link");

  constructor() {
    this.#link.addEventListener("focus", () => this.#link.select());
    onClick("#party-copy", async () => setText("party-copied", await copyLink(this.#link)));
    // It fails when the player closes the sheet, which needs no word.
    onClick("#party-share", () => navigator.share({ url: this.#link.value }).catch(() => {}));
    byId("party-share").hidden = !("share" in navigator);
    byId("party-loopback").hidden = !isLoopback();
  }

  /**
   * @param {string} code
   * @param {boolean} isLocked
   */
  show(code, isLocked) {
    const page = new URL("./", location.href);
    const link = withQuery(page.href, { party: code });
    const way = `Join at ${page.host}${page.pathname.slice(0, -1)} with the code ${code}`;
    setText("party-join", isLocked ? "The party is locked" : way);
    if (link === this.#link.value) return;
    this.#link.value = link;
    setText("party-code", code);
    setText("party-copied", "");
    this.#showQr(withQuery(`api/parties/${code}/qr.svg`, { page: page.href }));
    byId("party-projector").setAttribute("href", withQuery("watch", { party: code }));
  }

  /** @param {string} address A closed server wants a key for it, which an `img` cannot send. */
  async #showQr(address) {
    const answer = await fetchImage(address);
    byId("party-qr").setAttribute("src", answer.value ?? address);
  }
}
