"""From bytes to a string."""

import codecs
import re
import unicodedata
from typing import Any

from charset_normalizer import from_bytes

from workbench.errors import WorkbenchError

_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\u200e\u200f\x1a]")
_HARD_SPACE = re.compile("[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_ENCODING_DECLARATION = re.compile(
    rb"(?:<\?xml|<meta|Content-Type:)[^>\n]*?(?:charset|encoding)=[\"']?([\w-]+)", re.I
)
# Editors save in any of these without mending the declaration, so the bytes decide among them.
_COMMON_ENCODINGS = re.compile(r"utf|ascii|iso8859-1$|cp1252")

# The first that fits is taken, however untidy the text: bytes are never UTF-8 by accident.
_FIRST_THAT_FITS: dict[str, Any] = {
    "steps": 1,
    "chunk_size": 1,
    "threshold": 10,
    "preemptive_behaviour": False,
}


def decode(data: bytes, name: str, encoding: str | None = None) -> str | None:
    """Bytes in a named encoding, or else as UTF-8, UTF-16 or Windows-1252 if they are one."""
    if not encoding:
        best = from_bytes(
            data, cp_isolation=["utf_8", "utf_16", "cp1252"], **_FIRST_THAT_FITS
        ).best()
        return None if best is None else str(best)
    try:
        return data.decode(encoding)
    except LookupError:
        raise WorkbenchError(f"There is no encoding called {encoding!r}.") from None
    except UnicodeError:
        raise WorkbenchError(f"{name} is not in {encoding}; name another encoding.") from None


def declared_encoding(data: bytes) -> str | None:
    """The unusual encoding that XML, HTML or an HTTP header names for itself, if any."""
    match = _ENCODING_DECLARATION.search(data, 0, 2_000)
    try:
        name = codecs.lookup(match[1].decode()).name if match else "ascii"
    except LookupError:
        return None
    return None if _COMMON_ENCODINGS.match(name) else name


def tidy(string: str) -> str:
    """A string without invisible characters or hard spaces, its accents composed."""
    return unicodedata.normalize("NFC", _HARD_SPACE.sub(" ", _INVISIBLE.sub("", string)))
