"""Tabs that serve one test after another.

Most of a short test's work is to fetch and compile the page's modules. A tab that has done so
keeps them, for as long as its server has the same address.
"""

import json
import secrets
from collections import defaultdict
from contextlib import contextmanager
from unittest.mock import Mock

DESKTOP = {"width": 1280, "height": 720}

# A tab's session storage for an origin can be reached only from a page of that origin.
FORGET_OTHER_TESTS = """
for (const storage of location.host ? [localStorage, sessionStorage] : []) {
  if (storage.test !== "%(test)s") storage.clear();
  storage.test = "%(test)s";
}
"""


def watch(owner, method):
    """Notes each call of a method from now on."""
    noted = Mock(wraps=getattr(owner, method))
    setattr(owner, method, noted)
    return noted


class Tab:
    """A page with a context of its own, so that it shares no storage with another player's."""

    def __init__(self, browser, options):
        self.context = browser.new_context(locale="en-US", **options)
        self.page = page = self.context.new_page()
        self.devtools = self.context.new_cdp_session(page)
        self.listeners = watch(page, "on")
        self.held_keys = watch(page.keyboard, "down")
        self.lasting_changes = [
            watch(page.clock, "install"),
            watch(page, "add_init_script"),
            watch(page, "route_web_socket"),
            watch(self.context, "new_page"),
        ]

    def is_spent(self):
        return any(change.called for change in self.lasting_changes)

    def reset(self):
        self.page.goto("about:blank")
        self.devtools.send("Page.resetNavigationHistory")
        self.page.unroute_all(behavior="ignoreErrors")
        for call in self.listeners.call_args_list:
            self.page.remove_listener(*call.args)
        for call in self.held_keys.call_args_list:
            self.page.keyboard.up(*call.args)
        self.listeners.reset_mock()
        self.held_keys.reset_mock()


class Tabs:
    def __init__(self, browser):
        self.browser = browser
        self.idle = defaultdict(list)

    @contextmanager
    def borrow(self, script, viewport=DESKTOP, **options):
        """A blank page with empty storage and no history, which runs `script` in each document."""
        idle = self.idle[json.dumps(options, sort_keys=True)]
        tab = idle.pop() if idle else Tab(self.browser, options)
        tab.page.set_viewport_size(viewport)
        forget = FORGET_OTHER_TESTS % {"test": secrets.token_hex(8)}
        with tab.context.add_init_script(forget + script):
            yield tab.page
        if tab.is_spent():
            tab.context.close()
        else:
            tab.reset()
            idle.append(tab)
