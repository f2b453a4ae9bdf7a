"""Shapes as letters and boards as text, so that a test reads like the game that it plays."""

LETTERS = ".OITLJSZ"
CODES = {letter: code for code, letter in enumerate(LETTERS)}


def board(*rows):
    """The wire form of a board whose bottom rows are drawn as given."""
    packed = [int("".join(str(CODES[cell]) for cell in row), 8) for row in rows]
    return [0] * (20 - len(rows)) + packed
