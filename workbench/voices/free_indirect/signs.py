"""The narratologist's signs of a character's voice in narration, token by token."""

import numpy as np

from workbench.arrays import Flags
from workbench.text.saying import SAYING
from workbench.text.words import word_set
from workbench.voices.free_indirect.clauses import Clauses

_WORDS = {
    "exclamation": "!",
    "question": "?",
    "dash": "— ...",
    "semicolon": "; :",
    "bracket": "( )",
    "interjection": "oh ah alas yes well no heavens goodness god lord why",
    "here and now": """now here today to-day tonight to-night tomorrow to-morrow yesterday ago""",
    "this": "this these",
    "would": "would wouldn't",
    "must": "must mustn't ought should shouldn't",
    "might": "might could couldn't",
    "certainty": """surely certainly perhaps probably undoubtedly doubtless indeed course evidently
        clearly obviously possibly maybe anyhow anyway really actually sure impossible""",
    "degree": "so such very quite too rather utterly simply absolutely exactly always ever even only",
    "negation": "not never nothing nobody none nor didn't wasn't hadn't weren't",
    "judgement": """poor dear dreadful horrid horrible awful nice charming delightful odious absurd
        silly stupid wretched abominable ridiculous wonderful lovely excellent shocking foolish""",
    "condition": "if unless whether",
    "thinking": """thought think thinking felt feel feeling wondered wonder wondering knew
        believed believe supposed reflected reflecting reflection reflections remembered
        recollected considered considering decided determined resolved hoped feared fancied
        imagined convinced persuaded persuasion conviction doubted doubt suspected realised realized
        mused pondered concluded thoughts mind understood wished""",
    "self": "herself himself",
    "he or she": "he she",
    "first person": "i me my myself we us our i'm i'd i've i'll",
    "second person": "you your thou thy thee",
    "it or there": "it there",
    "was": "was were",
    "had": "had",
    "that": "that",
}
_OPENERS = word_set("but and yet for still besides or nay no yes well oh ah why how what")


def signs_in(clauses: Clauses, is_name: Flags) -> dict[str, Flags]:
    """For each sign, the tokens that show it."""
    tags, tokens = clauses.tags, clauses.tokens
    signs = {name: clauses.where(word_set(words)) for name, words in _WORDS.items()}
    opens_sentence = np.zeros(len(tokens), dtype=bool)
    opens_sentence[clauses.starts[np.diff(clauses.sentence, prepend=-1) > 0]] = True
    stands_alone = clauses.words[clauses.at] <= 2
    signs["interjection"] &= stands_alone
    is_pair = np.isin(tags, ["VBD", "MD"]) & np.roll(signs["he or she"] | is_name, -1)
    is_plain = ~(signs["was"] | signs["had"] | signs["thinking"] | clauses.where(SAYING))
    return signs | {
        "opener": clauses.where(_OPENERS) & opens_sentence,
        "inversion": is_pair & ~clauses.where(SAYING),
        "saying": clauses.where(SAYING),
        "action": (tags == "VBD") & is_plain,
        "present": np.isin(tags, ["VBZ", "VBP"]),
        "finite verb": np.isin(tags, ["VBD", "VBZ", "VBP", "MD"]),
        "participle": tags == "VBG",
        "adjective": np.isin(tags, ["JJ", "JJR", "JJS"]),
        "adverb": tags == "RB",
        "name": is_name,
        "opening name": is_name & opens_sentence,
        "opening pronoun": signs["he or she"] & opens_sentence,
    }
