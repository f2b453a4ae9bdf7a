"""A bot's own server as the course has it: told an address, it plays there again and again."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect


def play_until(url, stopped, events):
    with suppress(WebSocketException, OSError):
        while not stopped.wait(0.2):
            with connect(url) as socket:
                while "event" not in (message := json.loads(socket.recv())):
                    if "next" in message:
                        socket.send("drop")
                events.append(message["event"])


@contextmanager
def course_bot():
    """Yields its address, the requests that it has had, and how its games ended."""
    requests, events, stops = [], [], []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            url = self.rfile.read(int(self.headers["Content-Length"])).decode()
            stops.append(threading.Event())
            threading.Thread(target=play_until, args=(url, stops[-1], events), daemon=True).start()
            self.answer()

        def do_GET(self):
            for stop in stops:
                stop.set()
            self.answer()

        def answer(self):
            requests.append(f"{self.command} {self.path}")
            self.send_response(200)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests, events
        server.shutdown()
