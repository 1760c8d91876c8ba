"""The characters of a Word paragraph, with its tracked changes accepted (ISO/IEC 29500-1, 17.3)."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from workbench.readers.draft import is_note_mark
from workbench.readers.formats.word.styles import Properties, Styles, is_on

ITALIC = "italic\n"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_APPARATUS = {
    **dict.fromkeys(["footnoteReference", "endnoteReference"], "note"),
    **dict.fromkeys(["del", "moveFrom"], "tracked deletion"),
    **dict.fromkeys(["drawing", "pict", "object"], "picture or text box"),
    **dict.fromkeys(["oMath", "oMathPara"], "equation"),
    "commentReference": "comment",
    "rt": "phonetic gloss",
    "subDoc": "linked document",
}
_FIELDS = {
    "TOC": "table of contents",
    "INDEX": "index",
    **dict.fromkeys(["PAGE", "NUMPAGES"], "page number"),
    "NOTEREF": "note mark",
}
_PROPERTIES = ("pPr", "rPr", "sdtPr", "sdtEndPr", "rubyPr")
# The letters and punctuation of the font Symbol, by the code that stands for each.
_SYMBOL = dict(
    zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-¢²°´·¼¾®¬",
        "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖαβχδεφγηιϕκλμνοπθρστυϖωξψζ–′″°×•…—→←",
        strict=True,
    )
)
_AS_TYPED = " !#%&()*+,./0123456789:;=?[]"
_OF_A_SYMBOL_FONT, _ANY_SIGN = re.compile("[\uf020-\uf0ff]"), re.compile("[!-~\uf020-\uf0ff]")
_ORNAMENTS = ("Wingdings", "Webdings")


@dataclass
class _Field:
    code: str = ""
    is_result: bool = False

    @property
    def kind(self) -> str:
        return _FIELDS.get("".join(self.code.upper().split()[:1]), "")


def children_read(element: Any) -> Any:
    """The children of an element. Of ``AlternateContent``, only the fallback."""
    return element[-1:] if element.tag == "AlternateContent" else element


class RunReader:
    """Reads the paragraphs of one document in order, since a field may run over several."""

    def __init__(self, styles: Styles, left_out: Counter[str]) -> None:
        self._styles, self._left_out = styles, left_out
        self._fields: list[_Field] = []

    def pieces(self, element: Any, properties: Properties) -> Iterator[tuple[str, str]]:
        """Each run's characters and style names. An italic run's names begin with ``ITALIC``."""
        for child in children_read(element):
            if kind := self._apparatus(child):
                self._left_out[kind] += 1
            elif child.tag == "r":
                own = self._styles.of_run(child.find("rPr"), properties)
                string = "".join(self._characters(part, own) for part in child)
                if string and is_on(own, "vanish.val"):
                    self._left_out["hidden passage"] += 1
                elif own.get("vertAlign.val") == "superscript" and is_note_mark(string):
                    self._left_out["note mark"] += 1
                else:
                    yield string, ITALIC * is_on(own, "i.val") + own["names"]
            elif child.tag not in _PROPERTIES:
                yield from self.pieces(child, properties)

    def _apparatus(self, element: Any) -> str:
        if element.tag == "fldSimple":
            return _Field(element.get("instr", "")).kind
        if element.tag == "sdt" and element.find("sdtPr/showingPlcHdr") is not None:
            return "placeholder"
        return _APPARATUS.get(element.tag, "")

    def _follow_field(self, part: Any) -> None:
        step = part.get("fldCharType")
        if step == "begin":
            self._fields.append(_Field())
        elif self._fields and step == "end":
            self._fields.pop()
        elif self._fields and step == "separate":
            self._fields[-1].is_result = True
            if self._fields[-1].kind and not any(field.kind for field in self._fields[:-1]):
                self._left_out[self._fields[-1].kind] += 1
        elif self._fields:
            self._fields[-1].code += part.text or ""

    def _characters(self, part: Any, properties: Properties) -> str:
        if part.tag in ("fldChar", "instrText"):
            self._follow_field(part)
        elif any(field.kind or not field.is_result for field in self._fields):
            pass
        elif part.tag == "t":
            font = properties.get("rFonts.ascii", "")
            signs = _ANY_SIGN if font.startswith(("Symbol", *_ORNAMENTS)) else _OF_A_SYMBOL_FONT
            return signs.sub(lambda c: self._symbol(ord(c[0]), font), part.text or "")
        elif part.tag == "sym":
            return self._symbol(int(part.get("char", "FFFD"), 16), part.get("font", ""))
        elif part.tag in _CHARACTERS:
            return _CHARACTERS[part.tag]
        elif part.tag in _APPARATUS:
            self._left_out[_APPARATUS[part.tag]] += 1
        elif part.tag not in _PROPERTIES:
            inner = (self._characters(child, properties) for child in children_read(part))
            return "".join(inner)
        return ""

    def _symbol(self, code: int, font: str) -> str:
        if font.startswith(_ORNAMENTS):
            self._left_out["ornament"] += 1
            return " "
        if font == "Symbol":
            typed = chr(code & 0xFF)
            return _SYMBOL.get(typed, typed if typed in _AS_TYPED else "\ufffd")
        is_private = 0xD800 <= code <= 0xF8FF or not 0x20 <= code <= 0xFFFF
        return "\ufffd" if is_private or font.startswith("WP ") else chr(code)
