"""Whether a text is English enough for the English lexicons."""

from workbench.text.words import word_set, words_in

_SAMPLE_CHARACTERS = 200_000
_FEWEST_WORDS = 8
# Common in English and in no neighbouring language.
_FUNCTION_WORDS = """the and of to that it with you for his her they this from not but we she
have had are be by at my our were which what there when thou thy i"""
# Common in French, German, Italian, Spanish or Latin, and rare in English.
FOREIGN_FUNCTION_WORDS = word_set(
    """le les la un une des du et est je tu il elle nous vous mon ma mes ces qui que pas ne dans
    sur au aux à avec mais ou der das dem ein eine und ist ich nicht mein dein zu auf aus mit von
    wo wie wir sie es im che di del della nel gli non si mi ti io per con è una el los las y por
    como su ut cum ad sed quod quam quae nec sunt ex atque ego"""
)


def looks_foreign(string: str) -> bool:
    """True when few of the words are English function words and many are not English at all."""
    words = words_in(string[:_SAMPLE_CHARACTERS])
    function_words = set(_FUNCTION_WORDS.split())
    if len(words) < _FEWEST_WORDS or sum(w in function_words for w in words) > 0.12 * len(words):
        return False
    from workbench.text.tags import tag_lexicon

    lexicon = tag_lexicon()
    known = sum(w[0].isdigit() or lexicon.get(w, "FW") != "FW" for w in words)
    return known < 0.65 * len(words)
