// Loads a page's module, or says that the browser is too old for it. This file alone keeps to the
// syntax of 2009, so that any browser can read it.

// biome-ignore-all lint/complexity/useArrowFunction: old browsers cannot parse arrows.
// biome-ignore-all lint/complexity/useOptionalChain: nor optional chains.

(function () {
  // Safari gained `timeout` in version 16, the first whose content policy lets the socket open.
  var isRecent =
    "AbortSignal" in window && "timeout" in AbortSignal && "HTMLDialogElement" in window;
  var page = document.querySelector("link[rel=modulepreload]");
  var script = document.createElement("script");
  var notice = document.createElement("p");

  if (isRecent && page) {
    script.type = "module";
    script.src = page.getAttribute("href") || "";
    document.head.appendChild(script);
  } else {
    notice.className = "too-old";
    notice.setAttribute("role", "alert");
    notice.textContent =
      "This browser is too old for the game. Use Safari 16 or later, or a recent Firefox or Chrome.";
    document.body.textContent = "";
    document.body.appendChild(notice);
  }
})();
