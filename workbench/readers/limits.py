"""The limits on input. A long novel has about a million characters."""

from workbench.errors import WorkbenchError

MAX_BYTES = 100_000_000
MAX_CHARACTERS = 20_000_000
MAX_DEPTH = 256
MAX_PAGES = 10_000


def too_large(name: str, state: str = "is") -> WorkbenchError:
    """The refusal of a file, packed or unpacked, past ``MAX_BYTES``."""
    return WorkbenchError(
        f"{name} {state} larger than the limit of {MAX_BYTES // 1_000_000} MB; split it into parts."
    )


def too_long(name: str) -> WorkbenchError:
    """The refusal of a text past ``MAX_CHARACTERS``."""
    return WorkbenchError(
        f"{name} is longer than the limit of {MAX_CHARACTERS:,} characters; split it into parts."
    )
