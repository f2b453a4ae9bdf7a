"""The tile source that an autograder replaces with its own."""

import random


def new_tile() -> int:
    """Returns a shape code from 1 to 7."""
    return random.randint(1, 7)
