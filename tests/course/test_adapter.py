"""What the adapter must carry between an autograder and the server."""

import signal
from contextlib import contextmanager

import pytest
from aiohttp import WSMsgType, WSServerHandshakeError, web

import tetris
import tetris_binary
import tilestub
from notation import CODES
from player import STILL, join, press


@pytest.fixture
def processes(monkeypatch):
    """The server processes that the adapter starts during the test."""
    started = []
    running = tetris_binary.running

    @contextmanager
    def recording(*args):
        with running(*args) as server:
            started.append(server.process)
            yield server

    monkeypatch.setattr(tetris_binary, "running", recording)
    return started


async def test_each_app_asks_the_stub_anew(dealing):
    clients = [await dealing("S"), await dealing("Z")]
    assert [(await join(client))[1]["next"] for client in clients] == [CODES["S"], CODES["Z"]]


def test_the_default_stub_deals_every_shape():
    assert {tilestub.new_tile() for _ in range(1000)} == set(range(1, 8))


@pytest.mark.parametrize("tile", [0, 12, "O", None])
def test_a_stub_must_return_shape_codes(monkeypatch, tile):
    monkeypatch.setattr(tilestub, "new_tile", lambda: tile)
    with pytest.raises(ValueError, match="shape code from 1 to 7"):
        tetris.setup_app(web.Application())


async def test_sockets_draw_in_the_order_of_their_keys_without_waiting_for_replies(dealing):
    client = await dealing("OITLJSZ")
    for round_ in range(200):
        sockets = [await client.ws_connect(STILL) for _ in range(3)]
        dealt = []
        for ws in sockets:
            first = await ws.receive_json()
            dealt += [first["live"][0], first["next"]]
        # The first socket has more to read, so in parallel it would tend to draw last. With
        # many more keys TCP's congestion window would hold its drop back before the relay.
        for _ in range(6):
            await sockets[0].send_str("ignored")
        for ws in sockets:
            await ws.send_str("drop")
        dealt += [(await ws.receive_json())["next"] for ws in sockets]
        assert dealt == [(9 * round_ + draw) % 7 + 1 for draw in range(9)]
        for ws in sockets:
            await ws.close()


async def test_a_key_sent_just_before_closing_still_draws(dealing):
    client = await dealing("OITLJSZ")
    ws, _ = await join(client)
    await ws.send_str("drop")
    await ws.close()
    _, first = await join(client)
    assert first["live"][0] == CODES["L"]


async def test_the_page_is_relayed(dealing):
    client = await dealing("O")
    page = await client.get("/")
    assert (page.status, page.content_type) == (200, "text/html")
    assert "<html" in await page.text()
    assert (await client.get("/no-such-page")).status == 404


async def test_the_query_and_its_refusal_are_relayed(dealing):
    client = await dealing("O")
    _, first = await join(client, "/ws?tiles=J+S")
    assert (first["live"][0], first["next"]) == (CODES["J"], CODES["S"])
    with pytest.raises(WSServerHandshakeError) as refusal:
        await client.ws_connect("/ws?gravity=sideways")
    assert refusal.value.status == 400
    assert "gravity" in await (await client.get("/ws?gravity=sideways")).text()


async def test_the_clients_close_code_reaches_the_server_and_is_echoed(dealing):
    ws, _ = await join(await dealing("O"))
    await ws.close(code=4321)
    assert ws.close_code == 4321


async def test_the_servers_close_code_reaches_the_client(dealing):
    ws, _ = await join(await dealing("O"))
    await ws.send_str("x" * 1025)
    closing = await ws.receive()
    assert (closing.type, closing.data) == (WSMsgType.CLOSE, 1009)


async def test_a_crash_does_not_pass_for_a_clean_close(dealing, processes):
    ws, _ = await join(await dealing("O"))
    processes[0].kill()
    assert (await ws.receive()).type in (WSMsgType.CLOSED, WSMsgType.ERROR)


async def test_the_server_stops_with_the_app(dealing, processes):
    client = await dealing("O")
    ws, _ = await join(client)
    await press(ws, "drop")
    assert processes[0].poll() is None
    await client.close()
    assert processes[0].poll() == -signal.SIGKILL
