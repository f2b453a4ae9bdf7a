// `/watch?tournament`: the standings of `tetris tournament`, which stay on the page after its server has stopped.

import { fetchTournament } from "../../net/api.js";
import { byId, element, setText } from "../../ui/dom.js";

const INTERVAL_MS = 1000;

export async function watchTournament() {
  const section = byId("tournament");
  section.hidden = false;
  let shown = "";
  for (;;) {
    const answer = await fetchTournament();
    section.classList.toggle("counting", Boolean(answer.value));
    if (answer.value) {
      const { played, games, over, interrupted, table, troubles } = answer.value;
      const count = `${played.toLocaleString()} of ${games.toLocaleString()} games played`;
      const end = interrupted ? "The tournament was interrupted" : "The tournament is over";
      setText("tournament-progress", over ? `${end}: ${count}.` : count);
      const standings = JSON.stringify([table, troubles]);
      if (shown !== standings) showTable(table, troubles);
      shown = standings;
      section.classList.toggle("over", over);
      if (over) return;
    } else if (answer.status === 404) {
      return setText("tournament-progress", "This server runs no tournament.");
    }
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
  }
}

/**
 * @param {string[][]} table
 * @param {(string | null)[]} troubles Why the entrant of each row has forfeited.
 */
function showTable([heading = [], ...rows], troubles) {
  byId("tournament-heading").replaceChildren(...heading.map((text) => element("th", text)));
  /** @type {(text: string, column: number) => HTMLElement} */
  const cell = (text, column) => element("td", column === 1 ? element("bdi", text) : text);
  const lines = rows.flatMap((row, index) => {
    const figures = element("tr", ...row.map(cell));
    const trouble = troubles[index];
    return trouble ? [figures, troubleRow(trouble, row.length)] : [figures];
  });
  byId("tournament-standings").replaceChildren(...lines);
}

/**
 * @param {string} trouble
 * @param {number} columns
 * @returns {HTMLElement}
 */
function troubleRow(trouble, columns) {
  const cell = element("td", trouble);
  cell.setAttribute("colspan", String(columns - 1));
  const row = element("tr", element("td"), cell);
  row.className = "trouble";
  return row;
}
