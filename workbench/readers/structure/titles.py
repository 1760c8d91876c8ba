"""What a heading says: the kind of division, its number and its title."""

import re
from typing import NamedTuple

from workbench.text.parts import ROMAN, SPELT_NUMBER, value_of

# Each kind of division, with how far in it lies when the source does not say.
KINDS = {
    "volume": 0,
    **dict.fromkeys(["book", "part", "division"], 1),
    **dict.fromkeys(["act", "canto", "chapter", "letter", "stave", "fit"], 2),
    **dict.fromkeys(["scene", "sonnet", "poem", "psalm", "ode", "elegy", "eclogue"], 3),
    "section": 4,
}
_OTHER_NAMES = {"actus": "act", "scena": "scene", "scoena": "scene", "scaena": "scene"} | {
    "chap": "chapter",
    "vol": "volume",
    "sc": "scene",
}
_KIND = "|".join([*KINDS, *_OTHER_NAMES])
_NUMERAL = rf"(?:\d{{1,4}}|{SPELT_NUMBER}|{ROMAN})"
_THEN = r"(?![\w’'])[\s.,:;\])—–-]*(?P<words>.*)"
_DIVISIONS = [
    re.compile(
        rf"(?P<kind>{_KIND})\.?\s+(?P<within>\d{{1,3}}|{ROMAN})\.(?P<number>\d{{1,3}}|{ROMAN}){_THEN}",
        re.I,
    ),
    re.compile(rf"(?P<kind>{_KIND})\.?\s+(?:the\s+)?(?P<number>{_NUMERAL}){_THEN}", re.I),
    re.compile(rf"(?:the\s+)?(?P<number>{SPELT_NUMBER})\s+(?P<kind>{_KIND})\.?(?P<words>)", re.I),
]
_NUMBERED = [
    re.compile(rf"[\[(]?(?P<number>\d{{1,3}}|(?![MD]){ROMAN}|[ivx]+)[.\])]?(?P<words>)"),
    re.compile(rf"(?P<number>\d{{1,3}}|(?![DM]|[LC]\W){ROMAN})\s*[.:)—–]+[\s-]*(?P<words>\D.*)"),
    re.compile(rf"(?P<number>(?=[IVXL]{{2}}|[VX]\b|I (?:The|An?) ){ROMAN})\s+(?P<words>\D.*)"),
    re.compile(rf"(?:.*\s)?(?i:no\.|number)\s*(?P<number>\d{{1,3}}|{ROMAN}){_THEN}"),
]
_MATTER = re.compile(
    r"(?:the |an? )?(?:author['’]s |editor['’]s |table of )?(?:preface|prefatory|foreword|contents"
    r"|introduct|dedication|advertisement|prologue|induction|proem|prelude|epilogue|argument"
    r"|afterword|postscript|conclusion|appendi|(?:foot|end)?notes?\b|index\b|glossary|envoi|l['’]envoi)",
    re.I,
)
_SMALL_WORDS = re.compile(
    r"(?<=[\w,] )(?:A|An|And|As|At|By|For|Del|De|From|In|Of|On|Or|The|To|Upon|With)(?= )"
)


class Title(NamedTuple):
    """A heading taken apart. Headings of one ``style``, such as "chapter", are of one rank.

    "Chapter 2.3. The Quay" has the ``value`` 3 ``within`` 2, and the ``words`` "The Quay".
    """

    printed: str
    style: str
    value: int | None
    words: str
    within: int | None = None

    @property
    def is_matter(self) -> bool:
        """Whether it names what stands before or after a work, as "Preface" does."""
        return self.value is None and _MATTER.match(self.words) is not None


def parse_title(heading: str) -> list[Title]:
    """What a heading opens. "Act I, Scene 2" opens two parts."""
    printed = " ".join(heading.split())
    if match := next(filter(None, (form.fullmatch(printed) for form in _DIVISIONS)), None):
        kind = _OTHER_NAMES.get(match["kind"].lower(), match["kind"].lower())
        value, words = value_of(match["number"]), match["words"]
        if any(form.fullmatch(words) for form in _DIVISIONS) and len(printed) < 200:
            outer = printed.removesuffix(words).rstrip(" .,:;—–-")
            return [Title(outer, kind, value, ""), *parse_title(words)]
        within = value_of(match.groupdict().get("within", ""))
        return [Title(printed, kind, value, words, within)]
    if match := next(filter(None, (form.fullmatch(printed) for form in _NUMBERED)), None):
        style = "arabic" if match["number"].isdecimal() else "roman"
        style = "number" if match.re is _NUMBERED[-1] else style
        return [Title(printed, style, value_of(match["number"]), match["words"])]
    return [Title(printed, "title", None, printed)]


def cited_title(heading: str) -> str:
    """A heading's title, without its kind and number, as it stands in a sentence.

    >>> cited_title("CHAPTER IV. THE LAST FERRY.")
    'The Last Ferry'
    """
    return as_cited(parse_title(heading)[0].words)


def as_cited(words: str) -> str:
    """A title as it stands in a sentence: not in capitals, and with no full stop."""
    words = re.sub(r"(?<![. ][A-Z])[.,:]$", "", words)
    words = quoted[1] if (quoted := re.fullmatch(r'["“]([^"“”]+)["”]', words)) else words
    if not words.isupper():
        return words
    capitalised = re.sub(
        r"\w+(?:['’]\w+)*",
        lambda word: word[0] if re.fullmatch("[IVX]+", word[0]) else word[0].capitalize(),
        words,
    )
    return _SMALL_WORDS.sub(lambda word: word[0].lower(), capitalised)
