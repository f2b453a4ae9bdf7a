// What a player can set, the defaults, and how to read settings that may be damaged.

import { DEFAULT_KEYS } from "../input/bindings.js";
import { DEFAULT_BUTTONS } from "../input/buttons.js";
import { FIGURES } from "../model/figures.js";
import { faultOf } from "../model/name.js";
import { readButtons, readKeys } from "./bindings.js";

/** @import { Keys } from "../input/bindings.js" */
/** @import { Buttons } from "../input/buttons.js" */
/** @import { Timing } from "../input/handling.js" */

/**
 * @typedef {object} Preferences
 * @property {boolean} muted
 * @property {boolean} colourBlind
 * @property {readonly string[]} figures The names of those that are shown during play.
 * @property {boolean} restartOnFault
 * @property {"classic" | "srs"} versusRules
 * @property {Keys} keys
 * @property {Buttons} buttons
 * @property {boolean} gesturesShown Whether the hint about gestures has been shown.
 * @property {string} name One that is used without a key. Empty for none.
 * @property {boolean} nameAsked Whether the player has given a name, or chosen to have none.
 * @property {boolean} claimDeclined Whether the player has chosen to use `name` without owning it.
 */

/** @typedef {Readonly<Timing & Preferences>} Settings */

/** @type {Settings} */
export const DEFAULT_SETTINGS = {
  delay: 167,
  rate: 33,
  softDrop: 33,
  repeatCut: 0,
  dropGuard: 120,
  muted: false,
  colourBlind: false,
  figures: ["pps", "kpp", "faults", "apm"],
  restartOnFault: false,
  versusRules: "classic",
  keys: DEFAULT_KEYS,
  buttons: DEFAULT_BUTTONS,
  gesturesShown: false,
  name: "",
  nameAsked: false,
  claimDeclined: false,
};

export const LONGEST_MS = 1000;

/**
 * @param {unknown} value
 * @returns {Record<string, unknown>} The value if it is a JSON object, or else an empty one.
 */
export function asObject(value) {
  return typeof value === "object" && !Array.isArray(value) ? { ...value } : {};
}

/**
 * @param {unknown} saved
 * @returns {Settings} Each setting that is sound, and the default for each that is not.
 */
export function readSettings(saved) {
  const values = asObject(saved);
  /** @param {keyof Timing} key */
  const time = (key) => (isTime(values[key]) ? values[key] : DEFAULT_SETTINGS[key]);
  const name = typeof values.name === "string" ? values.name.trim() : "";
  const figures = Array.isArray(values.figures) ? values.figures : DEFAULT_SETTINGS.figures;
  return {
    delay: time("delay"),
    rate: time("rate"),
    softDrop: time("softDrop"),
    repeatCut: time("repeatCut"),
    dropGuard: time("dropGuard"),
    muted: values.muted === true,
    colourBlind: values.colourBlind === true,
    figures: FIGURES.map((figure) => figure.name).filter((known) => figures.includes(known)),
    restartOnFault: values.restartOnFault === true,
    versusRules: values.versusRules === "srs" ? "srs" : "classic",
    keys: readKeys(asObject(values.keys)),
    buttons: readButtons(asObject(values.buttons)),
    gesturesShown: values.gesturesShown === true,
    name: faultOf(name) ? "" : name,
    nameAsked: values.nameAsked === true,
    claimDeclined: values.claimDeclined === true,
  };
}

/**
 * @param {unknown} value
 * @returns {value is number}
 */
function isTime(value) {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= LONGEST_MS;
}
