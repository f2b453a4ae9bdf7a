// `/watch?tournament`: the standings of `tetris tournament`, which stay on the page after its server has stopped.

import { fetchTournament } from "../../net/api.js";
import { byId, element, setText } from "../../ui/dom.js";
import { CrossTable } from "../../ui/tournament/cross-table.js";
import { PlayedGames } from "../../ui/tournament/played-games.js";
import { tableRow } from "../../ui/tournament/rows.js";

const INTERVAL_MS = 1000;

export async function watchTournament() {
  const section = byId("tournament");
  section.hidden = false;
  const list = new PlayedGames();
  const crossTable = new CrossTable((name, against) => list.choose(name, against));
  let shown = "";
  for (;;) {
    const answer = await fetchTournament();
    section.classList.toggle("counting", Boolean(answer.value));
    if (answer.value) {
      const { played, games, over, interrupted, stays, sprt, table, troubles, cross } =
        answer.value;
      const total = `${sprt && !over ? "at most " : ""}${games.toLocaleString()}`;
      const count = `${played.toLocaleString()} of ${total} games played`;
      const end = interrupted ? "The tournament was interrupted" : "The tournament is over";
      setText("tournament-progress", over ? `${end}: ${count}.` : count);
      setText("tournament-sprt", sprt ?? "");
      byId("tournament-record").hidden = false;
      const standings = JSON.stringify([played, table, troubles]);
      if (shown !== standings) {
        showTable(table, troubles);
        crossTable.show(cross);
        list.offer(table.slice(1).map(([, name = ""]) => name));
        if (await list.refresh()) shown = standings;
      }
      section.classList.toggle("over", over);
      if (over && !stays) list.close();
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
  const lines = rows.flatMap((row, index) => {
    const figures = tableRow(row);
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
