"""What a Word paragraph inherits from its styles, and the number that Word prints before it.

ISO/IEC 29500-1, sections 17.7 and 17.9. Names have no namespace, so Strict files read the same.
"""

import re
from collections import defaultdict
from typing import Any

# Keyed by element and attribute, as in "spacing.after". A bare element gives ".val": "true".
Properties = dict[str, str]

_POINTS = {"": 1 / 20, "pt": 1, "pc": 12, "pi": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}
_MEASURE = re.compile(rf"(-?\d+(?:\.\d*)?)({'|'.join(_POINTS)})")
_LINE_HEIGHT, _AUTOMATIC_SPACE = 12, 14
_ROMAN = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def properties_of(parent: Any) -> Properties:
    """The properties in a ``pPr``, ``rPr`` or ``lvl``, without those that a change has replaced."""
    properties = {}
    for child in () if parent is None else parent:
        for element in child if child.tag == "numPr" else [child]:
            properties[f"{element.tag}.val"] = "true"
            properties |= {f"{element.tag}.{name}": value for name, value in element.items()}
    return properties


def is_on(properties: Properties, name: str) -> bool:
    """Whether a switch such as "vanish.val" is set."""
    return properties.get(name) in ("true", "1", "on")


def integer(properties: Properties, name: str, default: int = 0) -> int:
    """A property that is a small whole number."""
    return int(value) if re.fullmatch(r"\d{1,6}", value := properties.get(name, "")) else default


def spacing(properties: Properties, side: str) -> float:
    """The space "before" or "after" a paragraph, in points."""
    if is_on(properties, f"spacing.{side}Autospacing"):
        return _AUTOMATIC_SPACE
    if hundredths := integer(properties, f"spacing.{side}Lines"):
        return hundredths / 100 * _LINE_HEIGHT
    measure = _MEASURE.fullmatch(properties.get(f"spacing.{side}", ""))
    return float(measure[1]) * _POINTS[measure[2]] if measure else 0


class Styles:
    """The styles of a document. The property "names" lists a style and those it is based on."""

    def __init__(self, root: Any) -> None:
        self._styles = {style.get("styleId"): style for style in root.iter("style")}
        self._defaults = properties_of(root.find("docDefaults/pPrDefault/pPr"))
        default = root.xpath("style[@type='paragraph'][@default='1' or @default='true']/@styleId")
        self._default_style = next(iter(default), "Normal")
        self._resolved: dict[str, Properties] = {}

    def _inherited(self, key: str) -> Properties:
        if key not in self._resolved:
            # Set first, so that a style which is based on itself comes to an end.
            self._resolved[key] = {"names": key.lower()}
            if (style := self._styles.get(key)) is not None:
                about = properties_of(style)
                base = self._inherited(about["basedOn.val"]) if "basedOn.val" in about else {}
                names = f"{about.get('name.val', key).lower()}\n{base.get('names', '')}"
                own = properties_of(style.find("rPr")) | properties_of(style.find("pPr"))
                self._resolved[key] = base | own | {"names": names}
        return self._resolved[key]

    def of_paragraph(self, paragraph: Any) -> Properties:
        """The document's defaults, then the style, then what is set on the paragraph itself."""
        own = properties_of(paragraph.find("pPr"))
        return self._defaults | self._inherited(own.get("pStyle.val", self._default_style)) | own

    def of_run(self, run_properties: Any, paragraph: Properties) -> Properties:
        """The same for a run of characters, or for a paragraph's mark."""
        own = properties_of(run_properties)
        style = self._inherited(own["rStyle.val"]) if "rStyle.val" in own else {}
        inherited = {name: paragraph.get(name, "") for name in ("vanish.val", "i.val")}
        return inherited | {"names": ""} | style | own


def _numeral(number: int, kind: str) -> str:
    if kind.endswith("Letter") and 0 < number <= 26:
        numeral = chr(ord("A") + number - 1)
    elif kind.endswith("Roman") and 0 < number < 400:
        numeral = ""
        for letters, worth in _ROMAN.items():
            numeral, number = numeral + letters * (number // worth), number % worth
    else:
        return str(number)
    return numeral.lower() if kind.startswith("lower") else numeral


class Numbering:
    """The counters of a document's lists and numbered headings."""

    def __init__(self, root: Any) -> None:
        schemes = {scheme.get("abstractNumId"): scheme for scheme in root.iter("abstractNum")}
        self._levels: dict[str, dict[int, Properties]] = defaultdict(lambda: defaultdict(dict))
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        for instance in root.iter("num"):
            scheme = schemes.get(properties_of(instance).get("abstractNumId.val"), instance)
            for level in (*scheme.iter("lvl"), *instance.iter("lvl", "lvlOverride")):
                depth = integer(dict(level.attrib), "ilvl")
                self._levels[instance.get("numId")][depth] |= properties_of(level)

    def next_label(self, properties: Properties) -> str:
        """What is printed before the next paragraph of this kind: "•", "Chapter 3" or nothing."""
        if (key := properties.get("numId.val", "0")) == "0":
            return ""
        levels, counts, depth = (
            self._levels[key],
            self._counts[key],
            integer(properties, "ilvl.val"),
        )

        def start(at: int) -> int:
            return integer(levels[at], "startOverride.val", integer(levels[at], "start.val", 1))

        def number(place: re.Match[str]) -> str:
            kind = levels[at := int(place[1]) - 1].get("numFmt.val", "")
            return "" if kind == "none" else _numeral(counts.get(at, start(at)), kind)

        counts[depth] = counts.get(depth, start(depth) - 1) + 1
        for deeper in [at for at in counts if at > depth]:
            del counts[deeper]
        if levels[depth].get("numFmt.val", "bullet") == "bullet":
            return "•"
        return re.sub(r"%(\d)", number, levels[depth].get("lvlText.val", "")).strip()
