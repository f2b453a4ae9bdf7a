// The party's screen. The game page and the projector both mount it, so it lives in neither's HTML.

export const PENCIL = `<svg viewBox="0 0 16 16" aria-hidden="true">
  <path fill="currentColor" d="M1 15l1-4 7.5-7.5 3 3L5 14zM10.5 2.5L12.5.5l3 3-2 2z"/></svg>`;

/** No user's text goes into this. */
export const MARKUP = `
<header class="party-head">
  <img src="logo.svg" alt="Tetris" width="126" height="30">
  <div>
    <h2 id="party-title">Party</h2>
    <p id="party-status" role="status"></p>
  </div>
  <p id="party-join" class="party-join"></p>
  <p id="party-tools" class="party-tools" role="group" aria-label="The host’s controls" hidden>
    <button id="party-undo" type="button" class="button quiet">Undo the removal</button>
    <button id="party-manage" type="button" class="button quiet"></button>
    <button id="party-lock" type="button" class="button quiet"></button>
    <button id="party-stop" type="button" class="button quiet"></button>
    <button id="party-stop-confirm" type="button" class="button" hidden>Yes, stop: nobody wins</button>
  </p>
</header>
<div class="party-actions">
  <p id="party-result" class="party-result" role="status"></p>
  <button id="party-ready" type="button" class="button">
    <span id="party-ready-label">Ready</span> <kbd class="enter">Enter</kbd>
  </button>
  <button id="party-join-in" type="button" class="button">Join as a player</button>
  <button id="party-start" type="button" class="button quiet">Start the round</button>
  <a id="party-review" class="button quiet" href="replay" target="_blank" hidden>Review</a>
  <a id="party-replay" class="button quiet" href="replay" target="_blank">Replay</a>
  <a id="party-watch" class="button" href="watch" hidden>Watch</a>
  <button id="party-sign-in" type="button" class="button quiet" hidden>Sign in</button>
  <button id="party-leave" type="button" class="button quiet">Leave</button>
  <form id="party-name-form" class="party-row">
    <input id="party-name" class="field" type="text" dir="auto" aria-label="Name in the party"
      placeholder="Your name" autocomplete="nickname" spellcheck="false" enterkeyhint="done">
    <button type="submit" class="button quiet">Set name</button>
  </form>
  <p id="party-name-note"></p>
  <form id="party-rename" class="party-row" hidden>
    <label id="party-rename-label" for="party-new-name"></label>
    <input id="party-new-name" class="field" type="text" dir="auto" required autocomplete="off"
      spellcheck="false" enterkeyhint="done">
    <button type="submit" class="button">Rename</button>
    <button id="party-rename-cancel" type="button" class="button quiet">Cancel</button>
  </form>
  <p id="party-seatless"></p>
  <p id="party-leave-question" class="fault" role="alert"></p>
  <p id="party-error" class="fault" role="alert"></p>
</div>
<div class="party-main">
  <ul id="party-boards" class="boards" aria-label="The round’s boards"></ul>
  <ol id="party-members" class="members" aria-label="Members and their wins"></ol>
</div>
<aside class="party-side">
  <section class="party-invite" aria-label="Invitation">
    <img id="party-qr" alt="The link as a QR code" width="200" height="200">
    <p class="party-code"><span class="label">Code</span> <b id="party-code"></b></p>
    <input id="party-link" class="field" type="text" aria-label="Invitation link" readonly>
    <div class="party-row">
      <button id="party-copy" type="button" class="button quiet">Copy link</button>
      <button id="party-share" type="button" class="button quiet">Share</button>
    </div>
    <p id="party-copied" role="status"></p>
    <p id="party-loopback" class="fault" role="note">Others cannot open this link: it works only on
      this computer. Start the server with <code>--host 0.0.0.0</code>, and open the address that it
      prints for others.</p>
  </section>
  <p id="party-terms"></p>
  <details id="party-hosting">
    <summary>Settings and bots</summary>
    <form id="party-settings" class="party-settings">
      <label>Rules
        <select name="rules" class="field">
          <option value="classic">Classic</option>
          <option value="srs">Modern</option>
        </select>
      </label>
      <label id="party-terms-setting">Terms
        <select name="terms" class="field">
          <option value="league">League</option>
          <option value="plain">Plain</option>
        </select>
      </label>
      <label>Names
        <select name="names" class="field">
          <option value="free">Any name</option>
          <option value="generated">Made up</option>
          <option value="players">Signed in only</option>
        </select>
      </label>
      <label>Wins for the series <input name="wins" class="field" inputmode="numeric"></label>
      <label>Players to start
        <input name="players" class="field" inputmode="numeric" placeholder="All"></label>
      <label>Pieces a second
        <input name="pace" class="field" inputmode="numeric" placeholder="No limit"></label>
      <label>Seed <input name="seed" class="field" inputmode="numeric" placeholder="Random"></label>
    </form>
    <fieldset class="party-row">
      <legend class="label">Add a bot</legend>
      <button type="button" class="button quiet" data-add-bot="easy">Easy</button>
      <button type="button" class="button quiet" data-add-bot="normal">Normal</button>
      <button type="button" class="button quiet" data-add-bot="hard">Hard</button>
      <button type="button" class="button quiet" data-add-bot="expert">Expert</button>
    </fieldset>
    <div id="party-bot-speed" class="speed"></div>
  </details>
  <details id="party-removed" hidden>
    <summary id="party-removed-count"></summary>
    <ul id="party-removed-list" class="party-removed"></ul>
  </details>
  <p class="party-links">
    <a id="party-projector" href="watch" target="_blank">Projector</a>
    <button id="party-sit-out" type="button">Host without playing</button>
    <a id="party-csv" href="api/games.csv">Download CSV</a>
  </p>
  <ol id="party-series" class="party-rounds" aria-label="The last series"></ol>
  <ol id="party-rounds" class="party-rounds" aria-label="The last rounds"></ol>
</aside>`;
