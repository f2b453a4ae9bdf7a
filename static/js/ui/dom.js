// Typed look-ups that fail at load, by name, when the page and its scripts disagree.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {string} id
 * @returns {HTMLCanvasElement}
 */
export function canvasById(id) {
  const element = byId(id);
  if (!(element instanceof HTMLCanvasElement)) throw new Error(`#${id} is not a canvas`);
  return element;
}

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
export function inputById(id) {
  const element = byId(id);
  if (!(element instanceof HTMLInputElement)) throw new Error(`#${id} is not an input`);
  return element;
}

/**
 * Leaves an unchanged text alone, which spares a layout and a screen reader's repeating it.
 *
 * @param {string | HTMLElement} target An element, or its id.
 * @param {string} text
 */
export function setText(target, text) {
  const element = typeof target === "string" ? byId(target) : target;
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} selector
 * @param {(element: HTMLElement) => void} handle
 */
export function onClick(selector, handle) {
  for (const element of document.querySelectorAll(selector)) {
    if (element instanceof HTMLElement) element.addEventListener("click", () => handle(element));
  }
}

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function styled(tag, className, ...children) {
  const made = element(tag, ...children);
  made.className = className;
  return made;
}

/** @param {string[]} pair A label and its value, for a `dl`. */
export function figure([label = "", value = ""]) {
  return element("div", styled("dt", "label", label), element("dd", value));
}
