// The link that signs a browser in. Its key stands after the `#`, which no server is sent.

import { identity, KEY } from "../saved/identity.js";

/** @param {string} key */
export function signInLink(key) {
  return new URL(`./#key=${key}`, location.href).href;
}

/**
 * Moves a key from the address, and so from the tab's history, into the browser's keeping.
 *
 * @returns {string | null} `null` if this is no sign-in link, and empty if its key is damaged.
 */
export function takeLinkedKey() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const written = fragment.get("key");
  if (written === null) return null;
  fragment.delete("key");
  const rest = String(fragment) && `#${fragment}`;
  history.replaceState(history.state, "", location.pathname + location.search + rest);
  const key = keyIn(written);
  if (key && !identity.holds(key)) identity.setAside({ name: "", key });
  return key;
}

/**
 * @param {string} text A sign-in link or a key, as it was pasted or typed.
 * @returns {{ key: string, fault: string }} One of the two is empty.
 */
export function readKey(text) {
  const [, host = location.host] = text.match(/https?:\/\/([^/#?\s]+)/i) ?? [];
  if (host.toLowerCase() !== location.host) {
    return {
      key: "",
      fault: `That link is for ${host}. Open it, or give only the part after “key=”.`,
    };
  }
  const key = keyIn(text.split(/key=/i).at(-1) ?? "");
  const fault = "Give the whole sign-in link, or the key: 32 digits and letters from a to f.";
  return { key, fault: key ? "" : fault };
}

/** @param {string} text Spaces and punctuation do not count, such as a full stop after a link. */
function keyIn(text) {
  const key = text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return KEY.test(key) ? key : "";
}
