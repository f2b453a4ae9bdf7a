// Loads a page's module, or says why the page cannot start. This file alone keeps to the syntax of
// 2009, so that any browser can read it.

// biome-ignore-all lint/complexity/useArrowFunction: old browsers cannot parse arrows.
// biome-ignore-all lint/complexity/useOptionalChain: nor optional chains.

(function () {
  var TOO_OLD =
    "This browser is too old for the game. Use Safari 16 or later, or a recent Firefox or Chrome.";
  // Safari gained `timeout` in version 16, the first whose content policy lets the socket open.
  var isRecent =
    "AbortSignal" in window && "timeout" in AbortSignal && "HTMLDialogElement" in window;
  var page = document.querySelector("link[rel=modulepreload]");
  var script = document.createElement("script");

  /** Until this, base.css is about to say that the page is slow to load. */
  function stopWaiting() {
    document.documentElement.className = "launched";
    removeEventListener("error", onScriptError);
  }

  /** @param {string} text */
  function replacePage(text) {
    var notice = document.createElement("div");
    notice.className = "apology";
    notice.setAttribute("role", "alert");
    notice.textContent = text;
    // Hidden, not removed, since the page's module may be running.
    [].forEach.call(document.body.children, function (/** @type {HTMLElement} */ part) {
      part.style.display = "none";
    });
    stopWaiting();
    return document.body.appendChild(notice);
  }

  /** A browser remembers that a module failed, so only a reload fetches it again. */
  function offerReload() {
    var button = document.createElement("button");
    button.className = "button";
    button.textContent = "Try again";
    button.addEventListener("click", function () {
      location.reload();
    });
    replacePage("Part of this page did not load. Check that you are online.").appendChild(button);
    button.focus();
  }

  /** @param {ErrorEvent} event As when a module came cut short, or from another release. */
  function onScriptError(event) {
    if (event.filename.indexOf(location.origin) === 0) offerReload();
  }

  /** @param {HTMLLinkElement} link */
  function hasLoaded(link) {
    try {
      return link.sheet !== null && link.sheet.cssRules.length > 0;
    } catch (_unreadable) {
      return false;
    }
  }

  if (!isRecent || !page) {
    replacePage(TOO_OLD);
  } else {
    script.type = "module";
    script.src = page.getAttribute("href") || "";
    script.addEventListener("load", stopWaiting);
    script.addEventListener("error", offerReload);
    addEventListener("error", onScriptError);
    document.head.appendChild(script);
    addEventListener("load", function () {
      if (![].every.call(document.querySelectorAll("link[rel=stylesheet]"), hasLoaded))
        offerReload();
    });
  }
})();
