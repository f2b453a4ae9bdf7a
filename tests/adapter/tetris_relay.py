"""Passes an aiohttp application's requests and game sockets on to the real server.

An autograder expects a server with one thread, whose games draw from the shared tile list in the
order that their keys arrive. The real server runs games in parallel, so the relay lets one
socket's input take effect before it passes on another's.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from aiohttp import ClientSession, WSMessage, WSServerHandshakeError, hdrs, web
from yarl import URL

from tetris_link import DATA, Link


class Relay:
    def __init__(self, session: ClientSession, server_url: str) -> None:
        self._session = session
        self._server_url = server_url
        self._queue = asyncio.Lock()  # first come, first served
        self._last_sender: Link | None = None

    async def handle(self, request: web.Request) -> web.StreamResponse:
        url = URL(self._server_url + request.raw_path, encoded=True)
        client = web.WebSocketResponse(autoclose=False, compress=False)
        if request.path == "/ws" and client.can_prepare(request).ok:
            # A refused upgrade falls through, since a plain GET has the same status and reason.
            with suppress(WSServerHandshakeError):
                await self._play(request, client, url)
                return client
        async with self._session.get(url) as reply:
            headers = {hdrs.CONTENT_TYPE: reply.headers.get(hdrs.CONTENT_TYPE, "text/plain")}
            return web.Response(status=reply.status, headers=headers, body=await reply.read())

    async def _play(self, request: web.Request, client: web.WebSocketResponse, url: URL) -> None:
        async with AsyncExitStack() as stack:
            async with self._turn(None):
                connecting = self._session.ws_connect(url, autoping=False)
                server = await stack.enter_async_context(connecting)
                # The upgrade alone does not show that the game has drawn its two tiles.
                first = await server.receive()
            await client.prepare(request)
            link = Link(client, server)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(link.pass_replies(first, request.transport))
                while True:
                    message = await client.receive()
                    # A task each, so that a burst of keys joins the queue as soon as it arrives.
                    tasks.create_task(self._forward(link, message))
                    if message.type not in DATA:
                        break

    async def _forward(self, link: Link, message: WSMessage) -> None:
        async with self._turn(link):
            await link.pass_to_server(message)

    @asynccontextmanager
    async def _turn(self, sender: Link | None) -> AsyncIterator[None]:
        async with self._queue:
            if self._last_sender and self._last_sender is not sender:
                await self._last_sender.settle()
            self._last_sender = sender
            yield
