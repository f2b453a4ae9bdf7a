// Saves a file of a closed server, which a plain link cannot ask for with a key.

import { ask } from "../net/api.js";
import { identity } from "../saved/identity.js";
import { element } from "./dom.js";
import { prompt, troubleOf } from "./prompt.js";

const KEPT_MS = 60_000;

/** @param {HTMLElement} link On an open server it stays a plain link, whose file may be of any size. */
export function downloadWithKey(link) {
  link.addEventListener("click", async (event) => {
    if (!identity.isRequired || event.defaultPrevented) return;
    event.preventDefault();
    const answer = await ask(link.getAttribute("href") ?? "", { signal: null }, readFile);
    if ("status" in answer) prompt("The download failed", [troubleOf(answer)], { ok: "OK" });
    else save(answer.value);
  });
}

/** @param {File} file */
function save(file) {
  const href = URL.createObjectURL(file);
  Object.assign(element("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** @param {Response} response */
async function readFile(response) {
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const [, encoded] = disposition.match(/filename\*=UTF-8''([^;]+)/i) ?? [];
  const [, plain = "tetris"] = disposition.match(/filename="([^"]+)"/) ?? [];
  const blob = await response.blob();
  return new File([blob], encoded ? decodeURIComponent(encoded) : plain, { type: blob.type });
}
