// Finds the sprint that another of the same player is compared with.

import { modeOf } from "../model/mode.js";
import { textOf } from "../model/replay-file.js";
import { ask, fetchGames } from "./api.js";
import { fetchReplay } from "./replay.js";

/** @import { Result } from "../model/results.js" */

const GAMES_SEARCHED = "200";

/**
 * @param {Result} result A sprint's.
 * @returns {Promise<{ ms: number, file: string } | null>} The fastest other one under its name.
 */
export async function fetchBestSprint(result) {
  const best = result.standing?.best_game ?? (await fastestOther(result));
  if (!best) return null;
  try {
    return { ms: best.ms, file: await textOf(await fetchReplay(best.id)) };
  } catch {
    return null;
  }
}

/**
 * A result names no better game if it is itself the best, or is not ranked.
 *
 * @param {Result} result
 */
async function fastestOther({ id, name, guest, owned, setup, standing, ms }) {
  if (!name) return undefined;
  const { kind } = modeOf(new URLSearchParams(setup));
  const [recent, profile] = await Promise.all([
    fetchGames({ name, limit: GAMES_SEARCHED }),
    owned ? ask(`api/players/${encodeURIComponent(name)}`) : null,
  ]);
  const alike = (recent.value?.games ?? []).filter(
    (game) =>
      game.event === "finished" &&
      game.replay &&
      !game.arranged &&
      game.guest === guest &&
      modeOf(new URLSearchParams(game.setup)).kind.name === kind.name,
  );
  const { bests } = /** @type {{ bests?: Record<string, Result> }} */ (profile?.value ?? {});
  // A game that is faster than the best was not ranked, as after a pause.
  return [bests?.[kind.name] ?? [], ...alike]
    .flat()
    .filter((game) => game.id !== id && !(standing?.best && game.ms < ms))
    .sort((one, other) => one.ms - other.ms)[0];
}
