"""The root that the forms of a word share, derived forms too."""

from functools import lru_cache

from workbench.text.tags import tag_lexicon, without_clitic
from workbench.text.words import word_set

_IRREGULAR_FAMILIES = """
bear bore borne, begin began begun, bind bound, bite bitten, bleed bled blood, blow blew blown,
break broke broken, breathe breath, bring brought, build built, burn burnt, buy bought,
catch caught, child children, choose chose chosen choice, come came, deep depth,
die died dies dying dead death, draw drew drawn, dream dreamt, drink drank drunk,
drive drove driven, eat ate eaten, fall fell fallen, feed fed food, feel felt, fight fought,
find found, fly flew flown flight, foot feet, forget forgot forgotten, forgive forgave forgiven,
free freedom, freeze froze frozen, give gave given gift, go goes going went gone, grieve grief,
grow grew grown growth, hate hatred, hear heard, hide hid hidden, high height, hold held,
just justice, keep kept, know knew known knowledge, laugh laughter, lead led, lend lent,
live life alive, lose lost loss, make made, man men, mean meant, meet met, pay paid, proud pride,
ride rode ridden, rise risen, run ran, see saw seen, seek sought, sell sold, send sent,
shake shook shaken, shine shone, shoot shot, sing sang sung song, sink sank sunk, sit sat,
slay slew slain, sleep slept, speak spoke spoken speech, stand stood, steal stole stolen,
strike struck stricken, strong strength, swear swore sworn, take took taken, teach taught,
tell told, think thought, throw threw thrown, true truth truly, wake woke, wear wore worn,
weep wept, wife wives, win won, wise wisdom, woman women, write wrote written
"""
_ROOTS = {
    word: family.split()[0] for family in _IRREGULAR_FAMILIES.split(",") for word in family.split()
}
_SUFFIXES = "ation ness less ment able ance ence ship hood ing est eth ful ous ity ish ion ly er ed"
_SUFFIXES += " es 'd 'st s"
_ENDINGS = tuple(_SUFFIXES.split())
# These only look derived.
_UNDERIVED = word_set(
    """being better business butter corner early evening flower forest hardly letter manner matter
    moment morning mother nearly news number offer only shoulder summer"""
)


def _spellings(base: str, ending: str) -> list[str]:
    """The words that may have given ``base`` before an ending, the likeliest first."""
    spellings = [base, base + "e"]
    has_one_vowel_and_consonant = (
        base[-3] not in "aeiou" and base[-2] in "aeiou" and base[-1] not in "aeiouwxy"
    )
    if has_one_vowel_and_consonant and ending[0] in "aeio'":
        spellings.reverse()  # "hoping" is from "hope": "hop" would give "hopping".
    if base[-1] == base[-2]:
        spellings.append(base[:-1])
    if base[-1] == "i":
        spellings.append(base[:-1] + "y")
    return spellings


@lru_cache(maxsize=60_000)
def stem(word: str) -> str:
    """A lower-case word without its endings, as far as what is left is a word.

    >>> [stem(word) for word in ("remover", "alteration", "happiest", "sung", "thing")]
    ['remove', 'alter', 'happy', 'sing', 'thing']
    """
    if word in _ROOTS or word in _UNDERIVED:
        return _ROOTS.get(word, word)
    if not word.endswith("'d") and (host := without_clitic(word)) != word:
        return stem(host)
    for ending in _ENDINGS if word.endswith(_ENDINGS) else ():
        base = word.removesuffix(ending)
        if base == word or len(base) < 3 or (ending == "s" and base[-1] == "s"):
            continue
        for guess in _spellings(base, ending):
            if guess != word and guess in tag_lexicon():
                return stem(guess)
    return word
