"""Fonts for the letters that matplotlib's own lacks."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

_NOTICE = (
    "No font here has the letters {}. Install one that does, such as Noto, and draw this again."
)


def _lacking(path: str, letters: frozenset[str]) -> frozenset[str]:
    with suppress(OSError, RuntimeError):
        font = font_manager.get_font(path)
        return frozenset(letter for letter in letters if not font.get_char_index(ord(letter)))
    return letters


@cache
def _fallbacks(letters: frozenset[str]) -> tuple[list[str], frozenset[str]]:
    """Installed families that have some letters, and the letters that none has."""
    families = []
    # matplotlib lists the fonts only once, so it would miss one that was installed since.
    for path in sorted(font_manager.findSystemFonts()):
        if letters and (left := _lacking(path, letters)) != letters:
            with suppress(OSError, RuntimeError, NotImplementedError):
                font_manager.fontManager.addfont(path)
                families.append(font_manager.get_font(path).family_name)
                letters = left
    return families, letters


@contextmanager
def with_fonts(figure: Figure) -> Iterator[None]:
    """A figure borrows the fonts that it needs, or else says which letters lack one."""
    texts = [item for item in figure.findobj(Text) if not item.get_text().isascii()]
    letters = frozenset(filter(str.isprintable, "".join(item.get_text() for item in texts)))
    unusual = _lacking(font_manager.findfont(font_manager.FontProperties()), letters)
    families, lost = _fallbacks(unusual) if unusual else ([], unusual)
    for item in texts:
        item.set_fontfamily(list(dict.fromkeys([*item.get_fontfamily(), *families])))
    codes = ", ".join(f"U+{ord(letter):04X}" for letter in sorted(lost)[:3]) + "…" * (len(lost) > 3)
    if lost and (notice := _NOTICE.format(codes)) not in figure.get_suptitle():
        figure.suptitle(f"{notice}\n{figure.get_suptitle()}".strip(), fontsize=8)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield
