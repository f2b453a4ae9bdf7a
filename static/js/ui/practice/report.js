// The line in which the practice page says what it did, or why it could not.

import { BadFumen } from "../../model/fumen/format.js";
import { BadPosition } from "../../session/practice/step.js";
import { byId, setText } from "../dom.js";

/**
 * @param {string} text
 * @param {boolean} [failed]
 */
export function report(text, failed = false) {
  setText("status", text);
  byId("status").classList.toggle("failed", failed);
}

/**
 * @param {string} what As it follows "Cannot".
 * @param {() => void} action
 * @returns {boolean} Whether it worked.
 */
export function attempt(what, action) {
  try {
    report("");
    action();
    return true;
  } catch (error) {
    if (!(error instanceof BadFumen || error instanceof BadPosition)) throw error;
    report(`Cannot ${what}: ${error.message}.`, true);
    return false;
  }
}
