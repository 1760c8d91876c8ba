"""A colour for each voice. A name stands beside it, so that colour is never the only sign."""

from collections.abc import Iterable
from itertools import cycle

_HUES = "#3b7dc4 #d9772b #3f9b62 #b5508f #b39a1b #2ba3ad #c8504a #8068c9 #8a6b4f #7d8a96"


def hues_of(names: Iterable[str]) -> dict[str, str]:
    """The colour of each name, in order of entry. After ten they come round again."""
    return dict(zip(dict.fromkeys(names), cycle(_HUES.split()), strict=False))
