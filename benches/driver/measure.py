"""Single runs, each against a fresh server."""

import json
import socket
import statistics
import subprocess
import time

from .model import Command, Figures, RunError, Settings
from .servers import Server, pinned, running

UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
)
# What a server sets up for its first games is not a cost per game.
WARM_UP = "--games 10 --ramp 0 --settle 0 --window 0.15 players 50"


def generate(settings: Settings, server: Server, arguments: str) -> Figures:
    command = [
        settings.load,
        "--port",
        str(server.port),
        "--pid",
        str(server.pid),
        *arguments.split(),
    ]
    done = subprocess.run(
        pinned(settings.load_cpu, command),
        capture_output=True,
        text=True,
        timeout=settings.seconds + 120,
    )
    if done.returncode:
        raise RunError(done.stderr.strip() or f"the load generator exited with {done.returncode}")
    return {name: value for name, value in json.loads(done.stdout).items() if value is not None}


def under_load(settings: Settings, command: Command, arguments: str) -> Figures:
    with running(command, settings.server_cpu) as server:
        generate(settings, server, WARM_UP)
        return generate(settings, server, f"--window {settings.seconds} {arguments}")


def start_up(settings: Settings, command: Command) -> Figures:
    return {"start_ms": statistics.median(first_message_ms(settings, command) for _ in range(3))}


def first_message_ms(settings: Settings, command: Command) -> float:
    start = time.perf_counter()
    with (
        running(command, settings.server_cpu) as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=5) as connection,
    ):
        connection.sendall(UPGRADE)
        received = b""
        while b'"board"' not in received:
            if not (more := connection.recv(4096)):
                raise RunError("the socket closed before its first message")
            received += more
        return (time.perf_counter() - start) * 1000
