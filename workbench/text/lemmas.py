"""The spellings under which a lexicon may list a word."""

from functools import lru_cache

from workbench.text.tags import without_clitic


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
