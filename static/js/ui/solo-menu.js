// The start screen's solo games: a button for each row of the table of contests.

import { CONTESTS } from "../model/generated/contests.js";
import { wordsFor } from "../model/goal.js";
import { formatResult, modeOf } from "../model/mode.js";
import { openDialog, shownDialog } from "./dialogs.js";
import { byId, element, onClick, setText, styled } from "./dom.js";

/** @import { Contest } from "../model/mode.js" */
/** @import { Store } from "../saved/store.js" */

/** The table's later rows are under "More modes", so that the start screen never grows. */
const ON_START_SCREEN = 3;

export class SoloMenu {
  #store;
  #choices;

  /**
   * @param {Store} store
   * @param {(parameters: URLSearchParams) => void} onChoice
   */
  constructor(store, onChoice) {
    this.#store = store;
    this.#choices = CONTESTS.map((contest, index) => choiceOf(contest, index, onChoice));
    const buttons = this.#choices.map(({ button }) => button);
    byId("open-modes").before(...buttons.slice(0, ON_START_SCREEN));
    byId("mode-list").append(...buttons.slice(ON_START_SCREEN));
    const kinds = CONTESTS.slice(ON_START_SCREEN).map(({ title }) => title.replace(/ \d+$/, ""));
    setText("mode-kinds", [...new Set(kinds)].join(", "));
    onClick("#open-modes", () => {
      openDialog("more-modes");
      buttons[ON_START_SCREEN]?.focus();
    });
  }

  /** Starts the game that is marked Enter. */
  confirm() {
    this.#choices[0]?.button.click();
  }

  show() {
    for (const { contest, note, untilPlayed } of this.#choices) {
      const best = this.#store.best(contest);
      setText(note, best === null ? untilPlayed : `Best ${formatResult(contest, best)}`);
    }
  }
}

/**
 * @param {Contest} contest
 * @param {number} index
 * @param {(parameters: URLSearchParams) => void} onChoice
 */
function choiceOf(contest, index, onChoice) {
  const { modern, goal } = modeOf(new URLSearchParams(contest.setup));
  const title = element("span", `${contest.title} `);
  const note = element("small");
  const button = styled("button", index === 0 ? "button mode" : "button quiet mode", title, note);
  button.id = contest.name;
  if (index === 0) title.append(styled("kbd", "enter", "Enter"));
  const hasRoom = index >= ON_START_SCREEN;
  if (hasRoom && goal) button.append(styled("small", "aim", wordsFor(goal).aim));
  button.addEventListener("click", () => {
    shownDialog()?.close();
    onChoice(new URLSearchParams(contest.setup));
  });
  return { contest, button, note, untilPlayed: modern && !hasRoom ? "Modern rules" : "" };
}
