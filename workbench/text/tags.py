"""A word's Penn Treebank tag, by look-up in the lexicon of TextBlob's tagger, and its lemma.

Reading the lexicon directly spares the seconds that importing TextBlob takes, and lets a word be
looked up once per type. The rules here add what verse needs: old verb endings, elisions, and
capitals that mark a line's head rather than a name. ``tagger`` weighs these look-ups in context.
"""

from functools import cache, lru_cache

from workbench.bundled import dependency_data

_OLD_FORMS = {
    word: tag
    for tag, words in {
        "PRP": "i thou thee ye thyself tis twas",
        "PRP$": "thy thine",
        "VBZ": "hath doth saith",
        "VBP": "hast dost",
        "VBD": "wast wert didst hadst",
        "MD": "shalt canst wouldst shouldst couldst mayst cannot can't won't shan't",
        "IN": "o'er ere unto neath",
        "RB": "ne'er e'er e'en oft",
        "UH": "o oh ah lo",
    }.items()
    for word in words.split()
}
_SUFFIXES = (
    (("ly",), "RB"),
    (("ing",), "VBG"),
    (("ed", "'d"), "VBN"),
    (("eth",), "VBZ"),
    (("'st",), "VBP"),
    (("ous", "ful", "less", "ish", "ive", "able", "ible", "al", "ic"), "JJ"),
    (("ize", "ise", "ify"), "VB"),
    (("ss", "us"), "NN"),
    (("s",), "NNS"),
)
_CLITICS = ("n't", "'s", "'m", "'re", "'ve", "'ll", "'d")
_MODERN_FORMS = {
    old: modern
    for modern, words in {
        "you": "thou thee ye",
        "your": "thy thine",
        "it's": "tis twas",
        "has": "hath",
        "have": "hast",
        "had": "hadst",
        "does": "doth",
        "do": "dost",
        "did": "didst",
        "were": "wast wert",
    }.items()
    for old in words.split()
}


@cache
def tag_lexicon() -> dict[str, str]:
    """Each known spelling with its commonest tag."""
    rows = map(str.split, dependency_data("textblob", "textblob/en/en-lexicon.txt").splitlines())
    return {row[0]: row[1] for row in rows if len(row) > 1 and row[0] != ";;;"}


def without_clitic(word: str) -> str:
    """The host of a contraction or a possessive: "she" for "she'll"."""
    for clitic in _CLITICS if "'" in word else ():
        if word.endswith(clitic) and len(word) > len(clitic):
            return word[: -len(clitic)]
    return word


def _known_tag(word: str) -> str | None:
    lexicon = tag_lexicon()
    if word in _OLD_FORMS:
        return _OLD_FORMS[word]
    host = without_clitic(word)
    if word.endswith("'d") and lexicon.get(host + "ed", "").startswith("VB"):
        return lexicon[host + "ed"]
    return _OLD_FORMS.get(host) or lexicon.get(host)


def _guessed_tag(word: str) -> str:
    if word[0].isdigit():
        return "CD"
    if "-" in word:
        return "NN" if word_tag(word.rpartition("-")[2]).startswith("NN") else "JJ"
    return next((tag for endings, tag in _SUFFIXES if word.endswith(endings)), "NN")


@lru_cache(maxsize=60_000)
def word_tag(form: str, capital_expected: bool = True) -> str:
    """The likeliest tag of one token. An expected capital is no sign of a name."""
    if not form[0].isalnum():
        return "."
    lower = form.lower()
    common = _known_tag(lower)
    if form == lower:
        return common or _guessed_tag(lower)
    if lower in _OLD_FORMS or without_clitic(lower) == "i":
        return common or "PRP"
    if capital_expected or form.isupper():
        return common or _known_tag(form.capitalize()) or _guessed_tag(lower)
    return _known_tag(form) or "NNP"


def is_past(form: str) -> bool:
    """Whether a word in lower case is most often a verb in the past.

    >>> is_past("pouted"), is_past("pouts")
    (True, False)
    """
    return form.islower() and word_tag(form) in ("VBD", "VBN")


def ruled_tag(word: str) -> str:
    """The tag of a mark, an old form or "whose", which no context changes, or else "".

    >>> ruled_tag("hath"), ruled_tag("walketh"), ruled_tag("teeth")
    ('VBZ', 'VBZ', '')
    """
    is_old_verb = word.endswith(("eth", "'st")) and word.capitalize() not in tag_lexicon()
    is_ruled = word in _OLD_FORMS or word == "whose" or (is_old_verb and word not in tag_lexicon())
    return word_tag(word) if is_ruled or not word[0].isalnum() else ""


def modern_form(word: str) -> str:
    """A lower-case word as today's prose would have it.

    >>> modern_form("hath"), modern_form("forc'd"), modern_form("she'd")
    ('has', 'forced', "she'd")
    """
    if word.endswith("'d") and word_tag(word).startswith(("VB", "JJ")):
        return word[:-2] + "ed"
    return _MODERN_FORMS.get(word, word)


@lru_cache(maxsize=50_000)
def base_forms(word: str) -> tuple[str, ...]:
    """A lower-case word, then its uncontracted form, then its lemma.

    >>> base_forms("forc'd")
    ("forc'd", 'forced', 'force')
    """
    from simplemma import lemmatize

    if not word[0].isalpha():
        return (word,)
    host = without_clitic(word)
    if word.endswith("'d") and host not in ("i", "you", "he", "she", "we", "they", "who", "it"):
        host += "ed"
    return tuple(dict.fromkeys([word, host, lemmatize(host, lang="en").lower()]))
