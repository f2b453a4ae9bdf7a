// The worker's entry. It answers each question in turn, and does nothing unasked.

import load from "../../model/generated/review.js";
import * as answers from "./answers.js";

/** @type {Record<string, (...details: never[]) => unknown>} */
const byName = answers;
const loading = load().then(
  () => true,
  () => false,
);

addEventListener("message", async ({ data: [name, details] }) => {
  if (!(await loading)) return postMessage({ isLost: true });
  try {
    postMessage({ answer: byName[name]?.(.../** @type {never[]} */ (details)) });
  } catch (error) {
    postMessage({ refusal: String(error) });
  }
});
