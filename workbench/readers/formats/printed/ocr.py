"""The pages of the two XML formats of OCR: ALTO and DjVu XML."""

import re
from collections.abc import Iterator
from statistics import median
from typing import Any

from workbench.readers.formats.printed.pages import Page, PrintedLine

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def numbers_in(string: str | None, count: int) -> list[float]:
    """The first so many numbers of an attribute, with 0 for any that it lacks."""
    return [*map(float, _NUMBER.findall(string or "")), *[0.0] * count][:count]


def _alto_line(line: Any) -> PrintedLine:
    words = [word for word in line if word.tag in ("String", "HYP")]
    text = "".join(f" {w.get('CONTENT', '')}" if w.tag == "String" else "-" for w in words).strip()
    if words and words[-1].get("SUBS_TYPE") == "HypPart1" and text[-1:].isalpha():
        text += "-"
    left, width, top, height = (
        numbers_in(line.get(name), 1)[0] for name in ("HPOS", "WIDTH", "VPOS", "HEIGHT")
    )
    is_first = next(line.itersiblings("TextLine", preceding=True), None) is None
    return PrintedLine(text, left, left + width, top + height, is_first)


def alto_pages(root: Any) -> Iterator[Page]:
    """Each page of ALTO. What stands in a margin is not its text."""
    for count, page in enumerate(root.iter("Page"), start=1):
        boxes, margins = [], []
        for line in page.iter("TextLine"):
            if any(above.tag.endswith("Margin") for above in line.iterancestors()):
                margins.append(_alto_line(line).text)
            else:
                boxes.append(_alto_line(line))
        name = page.get("PRINTED_IMG_NR") or page.get("PHYSICAL_IMG_NR") or str(count)
        yield Page(name, boxes, margins)


def djvu_pages(root: Any) -> Iterator[Page]:
    """Each page of DjVu XML, in which only words have boxes."""
    for count, page in enumerate(root.iter("OBJECT"), start=1):
        boxes = []
        for line in page.iter("LINE"):
            if words := list(line.iter("WORD")):
                lefts, feet, rights = zip(
                    *(numbers_in(w.get("coords"), 3) for w in words), strict=True
                )
                text = " ".join("".join(word.itertext()).strip() for word in words).strip()
                is_first = line.getprevious() is None
                boxes.append(PrintedLine(text, min(lefts), max(rights), median(feet), is_first))
        yield Page(str(count), boxes, [])
