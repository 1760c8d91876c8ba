"""The English words of a speech tag, such as "said the girl" or "he went on"."""

from workbench.text.words import word_set

SUBJECT_PRONOUNS = word_set("he she i")
ARTICLES = word_set("the a an this that another one")
INDEFINITE = word_set("a an another")
POSSESSIVES = word_set("his her my their our")
REPLYING = word_set(
    """replied replies reply answered answers answer returned rejoined retorted responded agreed
    assented interrupted interposed objected protested echoed admitted"""
)
_CONTINUING = word_set("added adds adding continued continuing resumed pursued repeated")
GOING_ON = _CONTINUING | {"went", "again"}
SAYING = (
    REPLYING
    | _CONTINUING
    | word_set(
        """said says say saying saith sayd quoth quod spoke spake spak speaks cried cries cry crying
        asked asks whispers murmurs sighs calls tells inquired enquired demanded exclaimed observed
        remarked whispered murmured muttered shouted called screamed shrieked roared growled sighed
        sobbed laughed gasped groaned moaned stammered faltered began declared announced suggested
        urged pleaded begged insisted explained concluded ejaculated snapped sang sung sings thought
        told wailed yelled queried mused prayed"""
    )
)
SAYING_PHRASES = frozenset([("went", "on"), ("put", "in"), ("broke", "in"), ("broke", "out")])
