// Opening and closing the dialogs that lie over the cards: settings, help and a link's trouble.

import { byId, onClick } from "./dom.js";

/**
 * @param {string} id
 * @returns {HTMLDialogElement}
 */
export function openDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  // Closing gives the focus back. On the button that opened the dialog, Enter would reopen it.
  const card = document.querySelector(".screen:not([hidden])");
  (card instanceof HTMLElement ? card : byId("stage")).focus({ preventScroll: true });
  dialog.showModal();
  return dialog;
}

/** @returns {HTMLDialogElement | null} The one on top. */
export function shownDialog() {
  return [...document.querySelectorAll("dialog")].filter(({ open }) => open).at(-1) ?? null;
}

export function listenToCloseButtons() {
  onClick("dialog .close", (button) => button.closest("dialog")?.close());
}
