// Beside a player's own board: the rest of the round in small, who is left, and who aims at the player.

import { byId, setText } from "../dom.js";
import { Boards } from "./boards.js";
import { listOf } from "./words.js";

/** @import { Seat } from "../../model/party.js" */

export class Field {
  #boards = new Boards(byId("field-boards"));

  /**
   * @param {Seat[]} seats Empty outside a round.
   * @param {string | null} me
   */
  show(seats, me) {
    const mine = seats.findIndex(({ name }) => name === me);
    // Two players already see each other.
    const others = mine >= 0 && seats.length > 2 ? seats.filter((_, seat) => seat !== mine) : [];
    const target = seats[seats[mine]?.target ?? -1];
    const attackers = others
      .filter((seat) => seat.target === mine)
      .flatMap(({ name }) => name ?? []);
    document.body.classList.toggle("crowd", others.length > 0);
    setText(
      "field-left",
      `${seats.filter((seat) => seat.target !== null).length} of ${seats.length} left`,
    );
    setText("field-attackers", attackers.length ? `Attacking you: ${listOf(attackers)}` : "");
    this.#boards.show(others, (seat) => ({
      isTarget: seat === target,
      isAttacker: seat.target === mine,
    }));
  }
}
