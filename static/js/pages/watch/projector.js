// `/watch?party=CODE`. In the host's own browser it also has the host's controls.

import { takeHostSecret } from "../../saved/party-secret.js";
import { Party } from "../../session/party.js";
import { byId } from "../../ui/dom.js";
import { TabTitle } from "../../ui/party/tab-title.js";
import { PartyView } from "../../ui/party/view.js";

/** @import { Store } from "../../saved/store.js" */

/**
 * @param {string} code
 * @param {Store} store
 */
export function watchParty(code, store) {
  takeHostSecret(store, code);
  const title = new TabTitle();
  const view = new PartyView((command) => party.send(command));
  /** @type {Party} */
  const party = new Party(code, () => ({ watch: { secret: store.secret(code) } }), {
    onChange: () => {
      view.show(party);
      title.show(party.ending ? null : party.lobby);
    },
    onBoards: () => view.showBoards(party),
  });
  for (const part of document.querySelectorAll(".bar, main")) part.remove();
  byId("party").hidden = false;
  view.show(party);
}
