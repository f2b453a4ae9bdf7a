"""A TCP relay on loopback that plays a distant or failing network."""

import asyncio
import random
import socket
import struct
import threading
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Self, cast

HOST = "127.0.0.1"


class End(asyncio.Protocol):
    """One socket of a relayed connection. It notes what arrives, and when that is due."""

    def __init__(self, delay: Callable[[], float]) -> None:
        self.delay = delay
        self.transport: asyncio.Transport | None = None
        # No bytes stand for a close, and None for a reset.
        self.arrived: asyncio.Queue[tuple[float, bytes | None]] = asyncio.Queue()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes | None) -> None:
        self.arrived.put_nowait((asyncio.get_running_loop().time() + self.delay(), data))

    def connection_lost(self, exc: Exception | None) -> None:
        self.data_received(None if exc else b"")

    def deliver(self, data: bytes | None) -> None:
        if not self.transport or self.transport.is_closing():
            return
        if data is None:
            linger = struct.pack("ii", 1, 0)
            own = self.transport.get_extra_info("socket")
            own.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
            self.transport.abort()
        elif data:
            self.transport.write(data)
        else:
            self.transport.close()


class Relay:
    """Leads to the port `target`, which may be changed. It runs on a thread of its own.

    Each way takes half of `round_trip_ms`, give or take half of `jitter_ms`, and keeps its order.
    """

    def __init__(
        self, target: int, round_trip_ms: float = 0, jitter_ms: float = 0, seed: int = 0
    ) -> None:
        self.target = target
        trips = ((round_trip_ms - jitter_ms) / 2000, (round_trip_ms + jitter_ms) / 2000)
        self._delay = partial(random.Random(seed).uniform, *trips)
        self._flowing = asyncio.Event()
        self._connections: dict[asyncio.Task[None], tuple[End, End]] = {}
        self._listener: asyncio.Server | None = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        # It never listens: it keeps the port from other programs during a cut.
        self._holder = socket.socket()
        self._holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        self._holder.bind((HOST, 0))
        self.port: int = self._holder.getsockname()[1]
        self.url = f"http://{HOST}:{self.port}"

    def __enter__(self) -> Self:
        self._thread.start()
        self.resume()
        return self

    def __exit__(self, *_: object) -> None:
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        self._holder.close()

    def stall(self) -> None:
        """Nothing passes and new connections hang, until `resume` or `cut`."""
        self._run(self._stall())

    def cut(self) -> None:
        """Resets every connection, losing what is on its way, and refuses more until `resume`."""
        self._run(self._cut())

    def resume(self) -> None:
        self._run(self._resume())

    def _run(self, change: Coroutine[None, None, None]) -> None:
        asyncio.run_coroutine_threadsafe(change, self._loop).result()

    async def _stall(self) -> None:
        self._flowing.clear()

    async def _cut(self) -> None:
        if self._listener:
            self._listener.close()
            self._listener = None
        # A connection that has just been accepted gets its transport in the next turns.
        await asyncio.sleep(0.001)
        for task, ends in self._connections.items():
            task.cancel()
            for end in ends:
                end.deliver(None)
        await asyncio.gather(*self._connections, return_exceptions=True)

    async def _resume(self) -> None:
        self._flowing.set()
        if not self._listener:
            self._listener = await self._loop.create_server(
                self._accept, HOST, self.port, reuse_port=True
            )

    def _accept(self) -> End:
        client, server = End(self._delay), End(self._delay)
        task = self._loop.create_task(self._join(client, server))
        self._connections[task] = (client, server)
        task.add_done_callback(self._connections.pop)
        return client

    async def _join(self, client: End, server: End) -> None:
        await self._flowing.wait()
        try:
            await self._loop.create_connection(lambda: server, HOST, self.target)
        except OSError:
            server.data_received(None)
        await asyncio.gather(self._carry(client, server), self._carry(server, client))

    async def _carry(self, source: End, sink: End) -> None:
        while True:
            due, data = await source.arrived.get()
            await asyncio.sleep(due - self._loop.time())
            await self._flowing.wait()
            sink.deliver(data)
            if not data:
                return
