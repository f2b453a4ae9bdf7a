"""One relayed game: the autograder's socket, joined to a socket of the real server."""

import asyncio
from contextlib import suppress

from aiohttp import ClientWebSocketResponse, WSCloseCode, WSMessage, WSMsgType, web

DATA = (WSMsgType.TEXT, WSMsgType.BINARY)


class Link:
    """`server` must have autoping off and `client` autoclose off: both are handled here."""

    def __init__(self, client: web.WebSocketResponse, server: ClientWebSocketResponse) -> None:
        self._client = client
        self._server = server
        self._pong = asyncio.Event()
        self._ended = False

    async def pass_to_server(self, message: WSMessage) -> None:
        if message.type in DATA:
            await _send(self._server, message)
        elif message.type is WSMsgType.CLOSE:
            await _close(self._server, message)
            await self._client.close(code=self._server.close_code or WSCloseCode.OK)
        else:
            await self._server.close(code=WSCloseCode.GOING_AWAY)

    async def pass_replies(self, first: WSMessage, transport: asyncio.Transport | None) -> None:
        """Relays `first` and all that follows it, down to the way that the socket ends."""
        message = first
        try:
            while message.type in (*DATA, WSMsgType.PING, WSMsgType.PONG):
                if message.type is WSMsgType.PONG:
                    self._pong.set()
                elif message.type is WSMsgType.PING:
                    with suppress(ConnectionError):
                        await self._server.pong(message.data)
                else:
                    await _send(self._client, message)
                message = await self._server.receive()
        finally:
            self._ended = True
            self._pong.set()
        if message.type is WSMsgType.CLOSE:
            await _close(self._client, message)
        elif message.type is not WSMsgType.CLOSING and transport:
            # A server that crashed must not look like one that said goodbye.
            transport.close()

    async def settle(self) -> None:
        """Waits until the server has acted on all that was sent: only then does it see a ping."""
        if not self._ended:
            self._pong.clear()
            with suppress(ConnectionError):
                await self._server.ping()
                await self._pong.wait()


Socket = web.WebSocketResponse | ClientWebSocketResponse


async def _send(socket: Socket, message: WSMessage) -> None:
    # The socket's own reader finds out that it is gone, and ends the link.
    with suppress(ConnectionError):
        if message.type is WSMsgType.TEXT:
            await socket.send_str(message.data)
        else:
            await socket.send_bytes(message.data)


async def _close(socket: Socket, message: WSMessage) -> None:
    await socket.close(code=message.data or WSCloseCode.OK, message=(message.extra or "").encode())
