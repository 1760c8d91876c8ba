"""What a Word paragraph or run inherits from its styles (ISO/IEC 29500-1, 17.7)."""

import re
from collections.abc import Callable
from typing import Any

# Keyed by element and attribute, as in "spacing.after". A bare element gives ".val": "true".
Properties = dict[str, str]

_POINTS = {"": 1 / 20, "pt": 1, "pc": 12, "pi": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}
_MEASURE = re.compile(rf"(-?\d+(?:\.\d*)?)({'|'.join(_POINTS)})")
_LINE_HEIGHT, _AUTOMATIC_SPACE = 12, 14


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

    def __init__(self, root: Any, list_level: Callable[[str, str], Properties]) -> None:
        self._list_level = list_level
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
                level = self._list_level((base | own).get("numId.val", ""), key)
                self._resolved[key] = base | own | level | {"names": names}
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
