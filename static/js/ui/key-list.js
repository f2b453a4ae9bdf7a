// The on-screen lists of keys.

import { BINDINGS } from "../bindings.js";

/** @typedef {ReadonlyMap<string, string>} Layout What is printed on each key, by its code. */

const ARROWS = new Map([
  ["ArrowLeft", "←"],
  ["ArrowRight", "→"],
  ["ArrowDown", "↓"],
  ["ArrowUp", "↑"],
]);

/** Lists the keys by their QWERTY names, then by the player's own if the browser tells them. */
export async function fillKeyLists() {
  fill(new Map());
  const { keyboard } = /** @type {{ keyboard?: { getLayoutMap(): Promise<Layout> } }} */ (
    navigator
  );
  // The browser refuses this inside another site's frame, where the QWERTY names have to do.
  const layout = await keyboard?.getLayoutMap().catch(() => null);
  if (layout) fill(layout);
}

/** @param {Layout} layout */
function fill(layout) {
  for (const list of document.querySelectorAll(".keys")) {
    list.replaceChildren();
    for (const { action, codes, help } of BINDINGS) {
      if (!help) continue;
      const caps = codes.map((code) => element("kbd", nameOf(code, layout)));
      const row = [element("dt", help), element("dd", ...caps)];
      for (const part of row) part.dataset.action = action;
      list.append(...row);
    }
  }
}

/**
 * @param {string} code
 * @param {Layout} layout
 * @returns {string}
 */
function nameOf(code, layout) {
  return ARROWS.get(code) ?? layout.get(code)?.toUpperCase() ?? code.replace(/^Key/, "");
}

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}
