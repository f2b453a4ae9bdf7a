// A name on the scores page, which leads to that name's games.

import { withQuery } from "../net/api.js";
import { element, styled } from "./dom.js";

/** @param {string} name */
export function nameLink(name) {
  const link = styled("a", "name", element("bdi", name));
  link.setAttribute("href", withQuery("scores", { name }));
  link.title = name;
  return link;
}

/** @param {(name: string) => void} onChoose A click that asks for another tab is left alone. */
export function listenToNameLinks(onChoose) {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a.name[href^=scores]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onChoose(link.textContent ?? "");
  });
}
