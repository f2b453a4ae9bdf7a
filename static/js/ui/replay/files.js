// Files on the viewer's disk: choosing one, dropping one on the page, and saving the open one.

import { byId, inputById, onClick } from "../dom.js";

/** @param {(file: File) => void} onOpen */
export function listenForFiles(onOpen) {
  const picker = inputById("file");
  onClick("[data-opens]", () => picker.click());
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    if (file) onOpen(file);
    // Otherwise the same file, edited since, could not be chosen again.
    picker.value = "";
  });

  /** @param {boolean} over */
  const mark = (over) => document.body.classList.toggle("dropping", over);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", () => mark(false));
  addEventListener("drop", (event) => {
    mark(false);
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    onOpen(file);
  });
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function offerDownload(file, name) {
  const link = /** @type {HTMLAnchorElement} */ (byId("download"));
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([file], { type: "application/json" }));
  link.download = name;
}
