// How others get in: the code, the link and its QR code.

import { withQuery } from "../../net/api.js";
import { copyLink } from "../copy.js";
import { byId, inputById, onClick, setText } from "../dom.js";

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

export class Invitation {
  #link = inputById("party-link");

  constructor() {
    this.#link.addEventListener("focus", () => this.#link.select());
    onClick("#party-copy", async () => setText("party-copied", await copyLink(this.#link)));
    // It fails when the player closes the sheet, which needs no word.
    onClick("#party-share", () => navigator.share({ url: this.#link.value }).catch(() => {}));
    byId("party-share").hidden = !("share" in navigator);
    byId("party-loopback").hidden = !LOOPBACK.test(location.hostname);
  }

  /** @param {string} code */
  show(code) {
    const page = new URL("./", location.href);
    const link = withQuery(page.href, { party: code });
    if (link === this.#link.value) return;
    this.#link.value = link;
    setText("party-code", code);
    setText("party-copied", "");
    setText(
      "party-join",
      `Join at ${page.host}${page.pathname.slice(0, -1)} with the code ${code}`,
    );
    byId("party-qr").setAttribute(
      "src",
      withQuery(`api/parties/${code}/qr.svg`, { page: page.href }),
    );
    byId("party-projector").setAttribute("href", withQuery("watch", { party: code }));
  }
}
