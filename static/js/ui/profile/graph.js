// A small graph of figures in the order of their time. It stretches to any width.

import { element, styled } from "../dom.js";

/**
 * @param {{ ended: string, value: number }[]} points Oldest first. They are spaced evenly, since
 *   people play in bursts.
 * @param {object} display
 * @param {string} display.caption
 * @param {(value: number) => string} display.format
 * @param {boolean} [display.lessIsBetter] The better figure is always the higher point.
 * @returns {HTMLElement | string} Nothing for fewer than two points.
 */
export function graph(points, { caption, format, lessIsBetter = false }) {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || first === last) return "";
  const values = points.map(({ value }) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const [top, bottom] = lessIsBetter ? [least, most] : [most, least];
  const places = values.map((value, index) => {
    const y = top === bottom ? 0.5 : (top - value) / (top - bottom);
    return `${(100 * index) / (values.length - 1)} ${100 * y}`;
  });
  const picture = shape("svg", {
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": `From ${format(first.value)} to ${format(last.value)}`,
  });
  picture.append(
    shape("path", { class: "line", d: `M${places.join("L")}` }),
    // A stroke of no length is a dot that stays round however the picture is stretched.
    shape("path", { class: "dots", d: places.map((place) => `M${place}h0`).join("") }),
  );
  const scale = [...new Set([top, bottom])].map(format);
  const dates = [first, last].map(({ ended }) =>
    new Date(ended).toLocaleDateString([], { dateStyle: "medium" }),
  );
  return styled(
    "figure",
    "graph",
    axis("scale", scale),
    picture,
    axis("dates", dates),
    element("figcaption", caption),
  );
}

/**
 * @param {string} className
 * @param {string[]} labels
 */
function axis(className, labels) {
  return styled("div", className, ...labels.map((label) => element("span", label)));
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
