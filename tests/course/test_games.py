"""The classic rules, as an autograder sees them."""

import pytest

from notation import CODES, board
from player import join, next_lock, press


@pytest.mark.parametrize(
    ("shape", "y"), [("O", 1), ("I", 3), ("T", 1), ("L", 2), ("J", 2), ("S", 2), ("Z", 2)]
)
async def test_a_game_opens_with_a_piece_touching_the_top(dealing, shape, y):
    _, first = await join(await dealing(shape + "T"), "/ws")
    assert first == {"live": [CODES[shape], 0, 4, y, 19 - y], "next": 3, "board": board()}


async def test_a_move_replies_with_the_piece_alone(dealing):
    ws, _ = await join(await dealing("L"))
    assert await press(ws, "right") == {"live": [4, 0, 5, 2, 17]}
    assert await press(ws, "down") == {"live": [4, 0, 5, 3, 16]}
    assert await press(ws, "ccw") == {"live": [4, 3, 5, 3, 16]}
    assert await press(ws, "left") == {"live": [4, 3, 4, 3, 16]}
    assert await press(ws, "cw") == {"live": [4, 0, 4, 3, 16]}


async def test_a_turn_shifts_away_from_the_top_and_the_wall(dealing):
    ws, _ = await join(await dealing("TI"))
    assert await press(ws, "cw") == {"live": [3, 1, 4, 2, 17]}
    await press(ws, "drop right right right right right")
    assert await press(ws, "cw") == {"live": [2, 1, 7, 3, 16]}


async def test_blocked_and_unknown_keys_get_no_reply(dealing):
    ws, _ = await join(await dealing("O"))
    await press(ws, "left left left left")
    for ignored in ["left", "", "sideways", "pause"]:
        await ws.send_str(ignored)
    await ws.send_bytes(b"drop")
    await ws.send_str(" Down\n")
    assert await ws.receive_json() == {"live": [1, 0, 0, 2, 17]}


async def test_down_locks_a_piece_that_has_landed(dealing):
    ws, _ = await join(await dealing("JSZ"))
    assert await press(ws, "down " * 17) == {"live": [5, 0, 4, 19, 0]}
    assert await press(ws, "down") == {
        "board": board("....J.....", "....J.....", "...JJ....."),
        "live": [6, 0, 4, 2, 15],
        "next": 7,
    }


async def test_a_full_row_clears_and_the_rest_moves_down(dealing):
    ws, _ = await join(await dealing("IIO"))
    await press(ws, "cw left left left drop")
    lock = await press(ws, "cw right right right drop")
    assert lock["board"] == board("IIII..IIII")
    lock = await press(ws, "drop")
    assert lock["board"] == board("....OO....")


async def test_a_plain_game_ends_when_the_new_piece_does_not_fit(dealing):
    ws, _ = await join(await dealing("I"), "/ws")
    for _ in range(4):
        await ws.send_str("drop")
        assert "event" not in await next_lock(ws)
    await ws.send_str("drop")
    assert await next_lock(ws) == {
        "board": board(*["....I....."] * 20),
        "live": [2, 0, 4, 3, 0],
        "next": 2,
        "event": "gameover",
    }


async def test_the_clock_moves_the_piece_down_a_row_at_a_time(dealing):
    ws, _ = await join(await dealing("Z"), "/ws")
    assert await ws.receive_json() == {"live": [7, 0, 4, 3, 16]}
    assert await ws.receive_json() == {"live": [7, 0, 4, 4, 15]}


async def test_games_share_one_tile_list_but_not_a_board(dealing):
    client = await dealing("ZSJLTIO")
    one, _ = await join(client)
    assert (await press(one, "drop"))["next"] == CODES["J"]
    two, first = await join(client)
    assert first == {"live": [4, 0, 4, 2, 17], "next": 3, "board": board()}
    assert (await press(one, "drop"))["next"] == CODES["I"]
    lock = await press(two, "drop")
    assert lock["next"] == CODES["O"]
    assert lock["board"] == board("....L.....", "....L.....", "....LL....")
