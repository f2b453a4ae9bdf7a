// A dialog that any page can open over whatever it shows.

import { element, styled } from "./dom.js";
import { sentence } from "./party/words.js";

/**
 * @param {string} title
 * @param {(HTMLElement | string)[]} content Each string is a paragraph.
 * @param {Record<string, string>} choices The words on each one's button. The first is the safe one.
 * @returns {Promise<string>} The choice, or nothing if the dialog was dismissed.
 */
export function prompt(title, content, choices) {
  const buttons = Object.entries(choices).map(([choice, words]) =>
    quietButton(words, () => dialog.close(choice)),
  );
  const parts = content.map((part) => (typeof part === "string" ? element("p", part) : part));
  const dialog = document.createElement("dialog");
  dialog.className = "prompt";
  dialog.ariaLabel = title;
  dialog.append(element("h2", title), ...parts, ...buttons);
  if (!dialog.querySelector("form")) buttons[0]?.classList.remove("quiet");
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/**
 * @param {string} words
 * @param {() => void} onPress
 */
export function quietButton(words, onPress) {
  const button = styled("button", "button quiet", words);
  button.setAttribute("type", "button");
  button.addEventListener("click", onPress);
  return button;
}

/** @param {{ reason: string }} failure */
export function troubleOf({ reason }) {
  return sentence(reason) || "The server did not answer. Try again.";
}
