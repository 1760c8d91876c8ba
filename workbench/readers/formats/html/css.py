"""The few rules of a page's styles that change what is read: what is hidden, and what is a line."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2

Style = dict[str, str]
# From the path of a file and a link in it, to the path and the text of a style sheet.
SheetOpener = Callable[[str, str], tuple[str, str]]
_Declarations = list[tuple[bool, str, str]]

_WANTED = {
    *("display", "visibility", "white-space", "vertical-align", "font-style"),
    *("margin", "margin-top", "margin-bottom"),
}
_POINTS = {"em": 12, "rem": 12, "ex": 6, "pt": 1, "px": 0.75, "%": 4, "in": 72, "cm": 28, "mm": 2.8}
_LENGTH = re.compile(rf"(\d*\.?\d+)({'|'.join(_POINTS)})")
_ANY_SCREEN = re.compile(r"^\s*$|(?:^|,)\s*(?:only )?(?:screen|all)\s*(?:,|$)", re.IGNORECASE)
_ADDRESS = re.compile(r"""(?:url\(\s*["']?|["'])([^"')]*)["']?\s*\)?""", re.IGNORECASE)
_PREFIXED_ATTRIBUTE = re.compile(r"\[\s*([\w-]+|\*)\|([\w-]+)")
_USUAL_PREFIXES = {"http://www.idpf.org/2007/ops": "epub"}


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


def _is_at_rule(rule: Any, keyword: str) -> bool:
    return bool(rule.type == "at-rule" and rule.lower_at_keyword == keyword)


def _address(rule: Any) -> tuple[str, str, str]:
    """The words before, the address in, and the words after an ``@import`` or ``@namespace``."""
    parts = _ADDRESS.split(tinycss2.serialize(rule.prelude), maxsplit=1)
    before, address, after = parts if len(parts) == 3 else ("", "", "")
    return before.strip(), address, after


@lru_cache(maxsize=64)
def _imports(sheet: str) -> list[str]:
    """The address of each sheet that this one imports for the screen."""
    rules = (rule for rule in tinycss2.parse_stylesheet(sheet) if _is_at_rule(rule, "import"))
    return [address for _, address, media in map(_address, rules) if _ANY_SCREEN.search(media)]


def _sheets(page: Any, path: str, open_sheet: SheetOpener) -> tuple[str, ...]:
    """A page's style sheets, from the weakest to the strongest. Each file is taken once."""
    pending: list[tuple[str, str]] = []
    for element in page.iter("link", "style"):
        if not _ANY_SCREEN.search(element.get("media", "")):
            continue
        if element.tag == "style":
            pending.append((path, re.sub(r"<!\[CDATA\[|\]\]>", "", element.text or "")))
        elif element.get("rel", "").lower() == "stylesheet":
            pending.append(open_sheet(path, element.get("href", "")))
    strongest_first: dict[tuple[str, str], str] = {}
    while pending:
        base, sheet = source = pending.pop()
        if source not in strongest_first:
            strongest_first[source] = sheet
            pending += [open_sheet(base, address) for address in _imports(sheet)]
    return tuple(reversed(strongest_first.values()))


def _screen_rules(rules: Iterable[Any]) -> Iterator[Any]:
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif _is_at_rule(rule, "media") and _ANY_SCREEN.search(tinycss2.serialize(rule.prelude)):
            yield from _screen_rules(tinycss2.parse_rule_list(rule.content or []))


def _selectors(rule: Any, namespaces: dict[str, str]) -> Any:
    """A rule's selectors. The HTML parser knows ``[epub|type]`` as an attribute "epub:type"."""

    def as_parsed(attribute: re.Match[str]) -> str:
        prefix = _USUAL_PREFIXES.get(namespaces.get(attribute[1], ""), attribute[1])
        return rf"[{'epub' if prefix == '*' else prefix}\:{attribute[2]}"

    selectors = _PREFIXED_ATTRIBUTE.sub(as_parsed, tinycss2.serialize(rule.prelude))
    return cssselect2.compile_selector_list(selectors)


@lru_cache(maxsize=4)
def _matcher(sheets: tuple[str, ...]) -> Any:
    """The rules that matter, or None. The pages of a book mostly share theirs."""
    matcher, is_used = cssselect2.Matcher(), False
    for rules in map(tinycss2.parse_stylesheet, sheets):
        declared = (_address(rule) for rule in rules if _is_at_rule(rule, "namespace"))
        namespaces = {prefix: address for prefix, address, _ in declared}
        for rule in _screen_rules(rules):
            # A browser, too, passes over a rule that it does not understand.
            with suppress(cssselect2.SelectorError):
                if declarations := _declarations(rule.content):
                    for selector in _selectors(rule, namespaces):
                        matcher.add_selector(selector, declarations)
                        is_used = True
    return matcher if is_used else None


@lru_cache(maxsize=256)
def _inline(attribute: str) -> _Declarations:
    with suppress(RecursionError):
        return _declarations(attribute)
    return []


def styles_of(
    root: Any, path: str = "", open_sheet: SheetOpener = lambda base, link: ("", "")
) -> dict[Any, Style]:
    """The style of each element that has one, in the page at ``path``."""
    page, matcher = root.getroottree().getroot(), None
    with suppress(RecursionError):
        matcher = _matcher(_sheets(page, path, open_sheet))
    found: dict[Any, _Declarations] = {}
    if matcher:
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
