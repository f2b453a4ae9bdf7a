"""The page, played in real Chromium against the real server."""

import pytest

pytest.register_assert_rewrite(f"{__name__}.player")
