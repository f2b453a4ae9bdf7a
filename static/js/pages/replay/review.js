// The review on the replay page: which games are judged, which slip is on the board, and the ways there.

import { fragmentOf } from "../../model/review/puzzles.js";
import { momentAt } from "../../session/replay/bookmark.js";
import { countWhile, isBefore, START } from "../../session/replay/moment.js";
import { Expert, whyNoAnswer } from "../../session/review/expert.js";
import { Lesson } from "../../session/review/lesson.js";
import { Reviewing } from "../../session/review/reviewing.js";
import { byId, inputById, onClick, setText } from "../../ui/dom.js";
import { nameOf } from "../../ui/replay/games.js";
import { Graph } from "../../ui/review/graph.js";
import { showLesson } from "../../ui/review/lesson.js";
import { SlipList } from "../../ui/review/list.js";
import { SummaryView } from "../../ui/review/summary.js";
import { SprintPart } from "./sprint.js";

/** @import { Scene } from "../../draw/placements.js" */
/** @import { Slip } from "../../model/review/verdict.js" */
/** @import { Store } from "../../saved/store.js" */
/** @import { Playback } from "../../session/replay/playback.js" */
/** @import { Recording } from "../../session/replay/recording.js" */
/** @import { Viewing } from "../../session/replay/viewing.js" */
/** @import { Findings } from "../../session/review/findings.js" */
/** @import { Side } from "../../ui/review/summary.js" */

/** @type {Slip[]} */
const NO_SLIPS = [];
const MAY_GO_ON = "its server stopped, and for a day its player can go on with it";

export class ReviewPart {
  /** Whether to go to the deciding moment once it is known, unless the viewer has moved by then. */
  leadsOn = false;
  #expert = new Expert();
  #summary = new SummaryView();
  #list = new SlipList((piece) => this.#visit(piece));
  #graph = new Graph(
    (piece) => this.#act(({ playback }) => playback.stopAtLock(piece)),
    (at) => this.#act(({ playback }) => playback.seek(Math.round(at * playback.length))),
  );
  #sprint;
  /** @type {Reviewing | null} */
  #reviewing = null;
  /** @type {Findings | null} The chosen game's. */
  #findings = null;
  /** @type {Findings | null} Those whose mistakes the link to practice holds. */
  #linked = null;
  /** @type {Lesson | null} */
  #lesson = null;
  /** @type {Set<string | null>} The ids of the games that this browser played with no name. */
  #nameless;
  #act;
  #redraw;

  /**
   * @param {Store} store
   * @param {(action: (viewing: Viewing) => void) => void} act Does it and redraws.
   * @param {() => void} redraw
   */
  constructor(store, act, redraw) {
    this.#nameless = new Set(store.nameless.map(({ id }) => id));
    this.#act = act;
    this.#redraw = redraw;
    this.#sprint = new SprintPart(store, this.#expert, (piece) => this.#visit(piece));
    byId("with-inaccuracies").addEventListener("change", redraw);
    onClick("#review-again", () => act(() => this.reset()));
    onClick("#decided", () => {
      act(({ playback }) => this.#goToDecided(playback));
      revealBoard();
    });
  }

  /** Drops all work, as for another file. */
  reset() {
    this.#expert.close();
    this.#reviewing = null;
  }

  /** While another view is shown, nothing is judged. */
  rest() {
    this.#reviewing?.want([]);
  }

  /**
   * @param {Viewing} viewing
   * @returns {Scene | null} What the board is to show in place of the game.
   */
  show(viewing) {
    const { games, chosen, rival, playback, servedId, mayGoOn } = viewing;
    this.#reviewing ??= new Reviewing(games[0]?.file ?? "", this.#expert, this.#redraw);
    const reviewing = this.#reviewing;
    if (!mayGoOn) reviewing.want(rival ? [chosen, rival.index] : [chosen]);
    const findings = reviewing.of(chosen);
    this.#findings = findings;
    if (findings?.isDone) this.#conclude(findings, viewing);
    this.#followPlayback(playback);

    /** @type {(index: number, recording: Recording) => Side} */
    const side = (index, { end }) => {
      const { id = null, name } = games[index] ?? {};
      const isOwn = !name && this.#nameless.has(id);
      return {
        name: isOwn ? "You" : nameOf(games, index),
        ms: end.time,
        findings: reviewing.of(index),
      };
    };
    const failure = mayGoOn ? MAY_GO_ON : reviewing.failure;
    const others = rival ? [side(rival.index, rival.recording)] : [];
    this.#summary.show([side(chosen, playback.recording), ...others], failure);
    byId("review-again").hidden = reviewing.failure === null;
    showLesson(this.#lesson, this.#listed.length > 0);
    byId("lesson").hidden = Boolean(findings?.isDone) && findings?.slips.length === 0;
    this.#graph.show(findings, playback);
    this.#list.show(this.#listed, this.#lesson?.slip);
    setText("no-slips", findings?.isDone && this.#listed.length === 0 ? "None." : "");
    this.#sprint.show(findings, playback.recording.setup, servedId);
    return this.#lesson?.scene ?? null;
  }

  /**
   * @param {Playback} playback
   * @param {1 | -1} by Past either end, it goes round.
   */
  goToMistake(playback, by) {
    const { recording, moment } = playback;
    const slips = this.#listed;
    const behind = countWhile(slips, ({ piece }) => isBefore(recording.lockOf(piece), moment));
    const isOnOne = slips[behind]?.piece === playback.pieceShown;
    const slip = by < 0 ? slips.at(behind - 1) : (slips[behind + Number(isOnOne)] ?? slips[0]);
    if (slip) playback.stopAtLock(slip.piece);
  }

  /** @param {1 | -1} by */
  async turnLine(by) {
    const lesson = this.#lesson;
    if (!lesson) return;
    try {
      lesson.line ??= await this.#expert.ask("advise", lesson.slip.sight);
      lesson.turn(by);
      this.#redraw();
    } catch (error) {
      setText("lesson-text", `Cannot show the line: ${whyNoAnswer(error)}.`);
    }
  }

  get #listed() {
    const { slips = NO_SLIPS, mistakes = NO_SLIPS } = this.#findings ?? {};
    return inputById("with-inaccuracies").checked ? slips : mistakes;
  }

  /**
   * @param {Findings} findings
   * @param {Viewing} viewing
   */
  #conclude(findings, { playback, servedId }) {
    if (this.leadsOn && playback.moment === START && !playback.playing) this.#goToDecided(playback);
    this.leadsOn = false;
    if (findings === this.#linked) return;
    this.#linked = findings;
    const puzzles = findings.puzzles(playback.recording);
    const fragment = fragmentOf({ puzzles, game: servedId ?? "", done: 0, found: 0 });
    byId("try-again").setAttribute("href", `practice${fragment}`);
  }

  /** @param {Playback} playback */
  #followPlayback({ recording, pieceShown }) {
    const slip = pieceShown === null ? null : this.#findings?.slipOf(pieceShown);
    if (slip === this.#lesson?.slip) return;
    this.#lesson = slip ? new Lesson(slip, recording.stateAt(recording.entryOf(slip.piece))) : null;
  }

  /** @param {Playback} playback */
  #goToDecided(playback) {
    const moment = this.#findings?.summary?.decided ?? this.#findings?.worst[0];
    if (moment?.piece) playback.stopAtLock(moment.piece);
    else if (moment) playback.stopAt(momentAt(playback.recording, moment.t));
  }

  /** @param {number} piece */
  #visit(piece) {
    this.#act(({ playback }) => playback.stopAtLock(piece));
    revealBoard();
  }
}

/** On a phone, the button that was pressed may be far from the board. */
function revealBoard() {
  for (const id of ["lesson", "boards"]) byId(id).scrollIntoView({ block: "nearest" });
}
