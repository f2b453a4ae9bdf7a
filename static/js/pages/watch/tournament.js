// `/watch?tournament`: the standings of `tetris tournament`, which stay on the page after its server has stopped.

import { fetchTournament } from "../../net/api.js";
import { byId, element, setText } from "../../ui/dom.js";

const INTERVAL_MS = 1000;

export async function watchTournament() {
  byId("tournament").hidden = false;
  let shown = "";
  for (;;) {
    const answer = await fetchTournament();
    if (answer.value) {
      const { played, games, over, table } = answer.value;
      const count = `${played.toLocaleString()} of ${games.toLocaleString()} games played`;
      setText("tournament-progress", over ? `The tournament is over: ${count}.` : count);
      if (shown !== JSON.stringify(table)) showTable(table);
      shown = JSON.stringify(table);
      byId("tournament").classList.toggle("over", over);
      if (over) return;
    } else if (answer.status === 404) {
      return setText("tournament-progress", "This server runs no tournament.");
    }
    await new Promise((resolve) => setTimeout(resolve, INTERVAL_MS));
  }
}

/** @param {string[][]} table */
function showTable([heading = [], ...rows]) {
  byId("tournament-heading").replaceChildren(...heading.map((text) => element("th", text)));
  /** @type {(text: string, column: number) => HTMLElement} */
  const cell = (text, column) => element("td", column === 1 ? element("bdi", text) : text);
  byId("tournament-standings").replaceChildren(
    ...rows.map((row) => element("tr", ...row.map(cell))),
  );
}
