// Two cases in which the browser's clicks are not the ones that a person meant.

/** Not every browser counts taps as it counts clicks. */
const DOUBLE_TAP = { ms: 300, pixels: 24 };

/** When a first click changes the page, the second must not act on what has taken its place. */
export function guardDoubleClicks() {
  /** @type {{ control: Element | null, event: MouseEvent } | null} */
  let first = null;
  let byFinger = false;

  /** @param {MouseEvent} event */
  const isStray = (event) => {
    if (!first || event.detail === 0 || controlOf(event) === first.control) return false;
    const { timeStamp, x, y } = first.event;
    const soon = event.timeStamp - timeStamp < DOUBLE_TAP.ms;
    const near = Math.hypot(event.x - x, event.y - y) < DOUBLE_TAP.pixels;
    return event.detail > 1 || (byFinger && soon && near);
  };
  /** @param {MouseEvent} event */
  const screen = (event) => {
    if (isStray(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      first = { control: controlOf(event), event };
    }
  };

  addEventListener("pointerdown", ({ pointerType }) => {
    byFinger = pointerType === "touch";
  });
  // The press alone would move the focus, and with it the meaning of Enter.
  addEventListener("mousedown", screen, { capture: true });
  addEventListener("click", screen, { capture: true });
}

/** A browser makes no click of a tap while another finger is down, such as a thumb on the pad. */
export function clickWithSecondFinger() {
  let several = false;
  addEventListener("touchstart", ({ touches }) => {
    several = touches.length > 1;
  });
  addEventListener("touchend", (event) => {
    if (!several) return;
    for (const { target, clientX, clientY } of event.changedTouches) {
      const button = document.elementFromPoint(clientX, clientY)?.closest(".button");
      if (!(button instanceof HTMLElement && target instanceof Node)) continue;
      if (!button.contains(target)) continue;
      if (event.cancelable) event.preventDefault();
      button.click();
    }
  });
}

/** @param {Event} event */
function controlOf({ target }) {
  return target instanceof Element ? target.closest("a, button, label") : null;
}
