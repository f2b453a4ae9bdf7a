"""Drives Debian's Firefox over WebDriver BiDi, since Playwright drives only its own build."""

import json
import os
import re
import subprocess
import time
from contextlib import contextmanager

from websockets.sync.client import connect

from .player import PATIENCE_S

# Firefox is to contact nothing but the server, whose address needs no look-up.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "identity.fxaccounts.enabled": False,
    "dom.push.connection.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.newtabpage.enabled": False,
}


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.calls = 0
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.getTree")["contexts"][0]["context"]

    def call(self, method, **params):
        self.calls += 1
        self.socket.send(json.dumps({"id": self.calls, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(3 * PATIENCE_S))
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def press(self, keys):
        """Each character is a key."""
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": actions}
        self.call("input.performActions", context=self.context, actions=[keyboard])

    def evaluate(self, expression):
        target = {"context": self.context}
        done = self.call("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert done["type"] == "success", done
        return done["result"].get("value")


def wait_for(read):
    deadline = time.monotonic() + 3 * PATIENCE_S
    while not (found := read()):
        assert time.monotonic() < deadline, "Firefox did not get there in time"
        time.sleep(0.05)
    return found


@contextmanager
def running(program, profile):
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile]
    command += ["--remote-debugging-port", "0", "about:blank"]
    # Without this variable a release ignores `services.settings.server`.
    env = {**os.environ, "HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    log = profile / "output.log"
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=env, stdout=output, stderr=output) as process,
    ):
        try:
            address = wait_for(lambda: re.search(r"listening on (ws://\S+)\n", log.read_text()))
            with connect(f"{address[1]}/session", proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.kill()
