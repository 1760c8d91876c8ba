"""Expand the macros that a LaTeX source defines for itself, which pylatexenc would drop."""

import re
from typing import NamedTuple

from workbench.errors import WorkbenchError
from workbench.files.limits import MAX_CHARACTERS

_COMMENTED_OUT = re.compile(r"\\iffalse\b.*?(?:\\fi\b|\\else\b|\Z)|(%)[^\n]*|(\\.)", re.DOTALL)
_DEFINITION = re.compile(
    r"\\(?:(?:new|renew|provide)command|DeclareRobustCommand)\*?\s*\{?\\(?P<name>[a-zA-Z]+)\}?\s*"
    r"(?:\[(?P<count>\d)\]\s*)?(?:\[(?P<default>[^\]]{0,99})\]\s*)?(?=\{)"
    r"|\\[gex]?def\s*\\(?P<plain>[a-zA-Z]+)(?P<numbers>(?:#\d)*)\s*(?=\{)"
    # The package dramatist: \Character{Ann}{ann} defines \ann and \annspeaks.
    r"|\\Character(?:\[[^\]]{0,300}\])?\{(?P<who>[^{}]*)\}\{(?P<key>[a-zA-Z]*)\}"
)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_USE = re.compile(r"\\([a-zA-Z]+)[ \t]*|\\.", re.DOTALL)
_OPTION, _SPACE = re.compile(r"\[([^\]]{0,300})\]"), re.compile(r"\s*")
_MOST_EXPANSIONS = 8


class _Macro(NamedTuple):
    body: str
    arguments: int = 0
    default: str | None = None


def _argument(source: str, at: int) -> tuple[str, int]:
    """The argument at an offset, in braces or a single character, and the offset after it."""
    at = _SPACE.match(source, at).end()  # type: ignore[union-attr]
    if not source.startswith("{", at):
        return source[at : at + 1], at + 1
    depth = 0
    for brace in _BRACE.finditer(source, at):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return source[at + 1 : brace.start()], brace.end()
    return source[at + 1 :], len(source)


def _definitions(source: str) -> tuple[str, dict[str, _Macro]]:
    """A source without its definitions, and what they define."""
    macros, kept, at = {}, [], 0
    while found := _DEFINITION.search(source, at):
        kept.append(source[at : found.start()])
        if found["who"] is not None:
            macros[found["key"]], at = _Macro(found["who"]), found.end()
            macros[f"{found['key']}speaks"] = _Macro(rf"\speaker{{{found['who']}}}")
        else:
            body, at = _argument(source, found.end())
            count = int(found["count"] or len(found["numbers"] or "") // 2)
            macros[found["name"] or found["plain"]] = _Macro(body, count, found["default"])
    return "".join([*kept, source[at:]]), macros


def _expanded_once(source: str, macros: dict[str, _Macro], name: str) -> str:
    pieces, at, length = [], 0, 0
    while use := _USE.search(source, at):
        if (macro := macros.get(use[1])) is None:
            pieces.append(source[at : use.end()])
            at = use.end()
            continue
        before, at, given = source[at : use.start()], use.end(), []
        if macro.default is not None:
            option = _OPTION.match(source, at)
            given, at = ([option[1]], option.end()) if option else ([macro.default], at)
        while len(given) < macro.arguments:
            argument, at = _argument(source, at)
            given.append(argument)
        parts = re.split(r"#([1-9])", macro.body.replace(r"\xspace", use[0][len(use[1]) + 1 :]))
        parts[1::2] = ["".join(given[int(number) - 1 : int(number)]) for number in parts[1::2]]
        if (length := length + sum(map(len, parts))) > MAX_CHARACTERS // 10:
            raise WorkbenchError(f"{name} has macros that grow without end; save it as a PDF.")
        pieces += [before, "{}", *parts, "{}"]
    return "".join([*pieces, source[at:]])


def expand_macros(source: str, known: set[str], name: str) -> str:
    """A source with its own macros written out, but for those whose meaning is ``known``."""
    if not re.search(r"\\iffalse\b", source) and not _DEFINITION.search(source):
        return source
    source, macros = _definitions(_COMMENTED_OUT.sub(r"\1\2", source))
    macros = {key: macro for key, macro in macros.items() if key not in known}
    for _ in range(_MOST_EXPANSIONS):
        if (longer := _expanded_once(source, macros, name)) == source:
            break
        source = longer
    return source
