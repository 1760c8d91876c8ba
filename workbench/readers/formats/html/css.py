"""The few rules of a page's styles that change what is read: what is hidden, and what is a line."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2

Style = dict[str, str]
_Declarations = list[tuple[bool, str, str]]

_WANTED = {
    *("display", "visibility", "white-space", "vertical-align", "font-style"),
    *("margin", "margin-top", "margin-bottom"),
}
_POINTS = {"em": 12, "rem": 12, "ex": 6, "pt": 1, "px": 0.75, "%": 4, "in": 72, "cm": 28, "mm": 2.8}
_LENGTH = re.compile(rf"(\d*\.?\d+)({'|'.join(_POINTS)})")
_ANY_SCREEN = re.compile(r"^\s*$|(?:^|,)\s*(?:only )?(?:screen|all)\s*(?:,|$)", re.IGNORECASE)


def points(length: str) -> float:
    """A length such as "1.5em", roughly, in points."""
    match = _LENGTH.fullmatch(length)
    return float(match[1]) * _POINTS[match[2]] if match else 0


def _declarations(content: Any) -> _Declarations:
    found = []
    for item in tinycss2.parse_declaration_list(content):
        if item.type == "declaration" and item.lower_name in _WANTED:
            if not (values := tinycss2.serialize(item.value).lower().split()):
                continue
            own = {item.lower_name: values[0]}
            if item.lower_name == "margin":
                own = {"margin-top": values[0], "margin-bottom": values[2 * (len(values) > 2)]}
            found += [(item.important, name, value) for name, value in own.items()]
    return found


def _rules(rules: Iterable[Any]) -> Iterator[Any]:
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif (
            rule.type == "at-rule"
            and rule.lower_at_keyword == "media"
            and _ANY_SCREEN.search(tinycss2.serialize(rule.prelude))
        ):
            yield from _rules(tinycss2.parse_rule_list(rule.content or []))


@lru_cache(maxsize=4)
def _matcher(sheet: str) -> Any:
    """The rules that matter, or None. The pages of a book mostly share theirs."""
    matcher, is_used = cssselect2.Matcher(), False
    with suppress(RecursionError):
        for rule in _rules(tinycss2.parse_stylesheet(sheet)):
            # A browser, too, passes over a rule that it does not understand.
            with suppress(cssselect2.SelectorError):
                if declarations := _declarations(rule.content):
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, declarations)
                        is_used = True
    return matcher if is_used else None


@lru_cache(maxsize=256)
def _inline(attribute: str) -> _Declarations:
    with suppress(RecursionError):
        return _declarations(attribute)
    return []


def styles_of(root: Any, linked: str = "") -> dict[Any, Style]:
    """The style of each element that has one, from linked sheets, the page's own and attributes."""
    page = root.getroottree().getroot()
    own = (e.text or "" for e in page.iter("style") if _ANY_SCREEN.search(e.get("media", "")))
    sheet = re.sub(r"<!\[CDATA\[|\]\]>", "", "\n".join([linked, *own]))
    found: dict[Any, _Declarations] = {}
    if matcher := _matcher(sheet):
        for wrapper in cssselect2.ElementWrapper.from_html_root(page).iter_subtree():
            matches = [match for match in matcher.match(wrapper) if match[2] is None]
            if matches:
                found[wrapper.etree_element] = [item for match in matches for item in match[3]]
    for element in page.iterfind(".//*[@style]"):
        found[element] = [*found.get(element, []), *_inline(element.get("style"))]
    return {
        element: {name: value for _, name, value in sorted(items, key=lambda item: item[0])}
        for element, items in found.items()
    }
