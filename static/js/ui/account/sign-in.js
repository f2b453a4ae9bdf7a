// The dialog that takes a sign-in link or a key, and lists the keys that this browser has kept.

import { UNAUTHORISED } from "../../net/credentials.js";
import { fetchOwner } from "../../net/players.js";
import { readKey } from "../../net/sign-in-link.js";
import { identity } from "../../saved/identity.js";
import { element, setText, styled } from "../dom.js";
import { isolated } from "../party/words.js";
import { prompt, quietButton, troubleOf } from "../prompt.js";

/** @import { Spare } from "../../saved/identity.js" */

export const CLOSED_NOTE =
  "This server is closed: names, matches, parties, scores and watching need a sign-in link from whoever runs it.";
export const UNKNOWN_KEY =
  "This server does not know that key. It may have been replaced, or its player deleted.";
const WHERE =
  "Where you are signed in, Settings have “Use on another device”. Scan its QR code, or paste its link here. If you have lost your key, ask whoever runs the server.";

/**
 * @param {string} [wayOut] The words on the button that closes the dialog.
 * @returns {Promise<boolean>} Whether the visitor has signed in.
 */
export async function openSignIn(wayOut = "Cancel") {
  const field = Object.assign(document.createElement("input"), {
    className: "field",
    placeholder: "Sign-in link or key",
    ariaLabel: "Sign-in link or key",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  const fault = styled("p", "fault");
  fault.setAttribute("role", "alert");
  const form = element("form", field, styled("button", "button", "Sign in"), fault);

  /** @param {string} key */
  const tryKey = async (key) => {
    const answer = await fetchOwner(key);
    if ("status" in answer)
      return setText(fault, answer.status === UNAUTHORISED ? UNKNOWN_KEY : troubleOf(answer));
    identity.signIn({ name: answer.value.name ?? "", key });
    form.closest("dialog")?.close("signed-in");
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const read = readKey(field.value);
    setText(fault, read.fault);
    if (read.key) tryKey(read.key);
  });

  const spares = identity.spare.map((spare) => spareRow(spare, tryKey));
  const content = [identity.isRequired ? CLOSED_NOTE : WHERE, form, ...spares];
  return (await prompt("Sign in", content, { out: wayOut })) === "signed-in";
}

/**
 * A key that works leaves the browser only by "Sign out", which first shows it.
 *
 * @param {Spare} spare
 * @param {(key: string) => void} tryKey
 */
function spareRow({ name, key, doubtful }, tryKey) {
  const whose = name ? `${isolated(name)}’s old key` : "an earlier link";
  const words = doubtful ? `Try ${whose}` : `Go on as ${isolated(name)}`;
  const row = styled(
    "div",
    "pair",
    quietButton(words, () => tryKey(key)),
  );
  const forget = () => {
    identity.remove(key);
    row.remove();
  };
  if (doubtful) row.append(quietButton("Forget it", forget));
  return row;
}
