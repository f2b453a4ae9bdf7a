"""Starts games the way that the course's autograder does, through the adapter."""

import itertools

import pytest
from aiohttp import web

import tetris
import tilestub
from notation import CODES


@pytest.fixture(autouse=True)
def _share_the_binary(binary, monkeypatch):
    monkeypatch.setenv("TETRIS_BIN", str(binary))


@pytest.fixture
def dealing(aiohttp_client, monkeypatch):
    """`await dealing("OI")` is a client of a new server that deals those shapes, repeating."""

    async def start(letters):
        tiles = itertools.cycle(CODES[letter] for letter in letters)
        monkeypatch.setattr(tilestub, "new_tile", lambda: next(tiles))
        app = web.Application()
        tetris.setup_app(app)
        return await aiohttp_client(app)

    return start
