"""Plays over an aiohttp socket."""

# Without gravity every reply is exact, however slowly a busy machine runs the test.
STILL = "/ws?gravity=off"


async def join(client, path=STILL):
    """Opens a game, and returns its socket and its first message."""
    ws = await client.ws_connect(path)
    return ws, await ws.receive_json()


async def press(ws, keys):
    """Sends keys that each get a reply, and returns the last reply."""
    for key in keys.split():
        await ws.send_str(key)
        reply = await ws.receive_json()
    return reply


async def next_lock(ws):
    """Skips the piece's moves, which gravity may add to, and returns the lock that ends them."""
    while "board" not in (reply := await ws.receive_json()):
        pass
    return reply
