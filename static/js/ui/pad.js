// The buttons for thumbs. The game page and practice both mount them, so they live in neither's HTML.

import { byId } from "./dom.js";

const MARKUP = `
<div class="thumb">
  <button type="button" class="slides" tabindex="-1" data-move="left" aria-label="Move left">
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M15 5l-7 7 7 7"/></svg>
  </button>
  <button type="button" class="slides" tabindex="-1" data-move="right" aria-label="Move right">
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M9 5l7 7-7 7"/></svg>
  </button>
  <button type="button" class="slides" tabindex="-1" data-move="down" aria-label="Soft drop">
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M5 9l7 7 7-7"/></svg>
  </button>
</div>
<div class="thumb">
  <button type="button" tabindex="-1" data-move="ccw" aria-label="Turn left">
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M4 4v5h5M4.6 9A8 8 0 1 1 5 16"/></svg>
  </button>
  <button type="button" class="modern-only" tabindex="-1" data-move="flip" aria-label="Half turn">180°</button>
  <button type="button" tabindex="-1" data-move="cw" aria-label="Turn right">
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M20 4v5h-5M19.4 9A8 8 0 1 0 19 16"/></svg>
  </button>
  <button type="button" class="modern-only" tabindex="-1" data-move="hold">Hold</button>
  <button type="button" tabindex="-1" data-move="drop" aria-label="Hard drop">
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M12 3v13M6 10l6 6 6-6M5 21h14"/></svg>
  </button>
</div>`;

export function mountPad() {
  const pad = byId("pad");
  pad.innerHTML = MARKUP;
  return pad;
}
