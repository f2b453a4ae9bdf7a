// The score that a party's pages show.

import assert from "node:assert/strict";
import { test } from "node:test";
import { standingsOf, winsOf } from "../../static/js/model/party.js";
import { headingOf } from "../../static/js/ui/party/words.js";

/** Each score is a member's wins in the series, and in all. Bob has won the last round. */
function shown(needed, winner, scores, begun = 6) {
  const members = Object.entries(scores).map(([name, [wins, all]]) => ({
    name,
    wins,
    rounds_won: all,
  }));
  const settings = { wins: needed };
  const played = { places: ["Bob", "Ada"], recent: [{ round: 6 }], series: [] };
  const lobby = { members, settings, winner, phase: "lobby", begun, ...played };
  const [title] = headingOf({ lobby, you: {} });
  const standings = standingsOf(lobby).map((member) => `${member.name} ${winsOf(lobby, member)}`);
  return [title.replace(/\p{Bidi_Control}/gu, ""), ...standings].join(", ");
}

test("without a series the score runs on, also until a series that was just set begins", () => {
  for (const needed of [1, 3]) {
    const words = shown(needed, "Bob", { Ada: [0, 5], Bob: [1, 1] });
    assert.equal(words, "Bob wins round 6, Ada 5, Bob 1");
  }
});

test("a series has its own score, and is won when the host asks for fewer wins", () => {
  const scores = { Ada: [2, 2], Bob: [1, 4] };
  assert.equal(shown(3, null, scores), "Bob wins round 6, Ada 2, Bob 1");
  assert.equal(shown(1, "Ada", scores), "Ada wins the series, Ada 2, Bob 1");
});

test("a round that began and has no result is void", () => {
  const words = shown(3, null, { Ada: [2, 2], Bob: [1, 4] }, 7);
  assert.equal(words, "Round 7 was interrupted, and does not count, Ada 2, Bob 1");
});
