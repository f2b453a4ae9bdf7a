"""`sync` tells a script that its batch is done."""

import json

import pytest
from websockets.sync.client import connect


@pytest.mark.parametrize(("query", "key"), [("extras=on", "live"), ("timed=on", "ack")])
def test_it_follows_the_replies_to_earlier_keys(serve, query, key):
    with connect(f"ws://127.0.0.1:{serve().port}/ws?tiles=O&gravity=off&{query}") as ws:
        ws.recv()
        for count in (1, 2):
            for text in ["left", "flip", " Sync\n"]:
                ws.send(text)
            replies = []
            while "sync" not in (message := json.loads(ws.recv())):
                replies.append(message[key])
            assert message == {"sync": count}
            assert replies[-1] == ([1, 0, 4 - count, 1, 18] if key == "live" else 2 * count)
