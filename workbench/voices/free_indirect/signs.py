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
    "degree": """so such very quite too rather utterly simply absolutely exactly always ever even
        only""",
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
AUXILIARIES = word_set("was were is are am be been being had have has did do does")
_OPENERS = word_set("but and yet for still besides or nay no yes well oh ah why how what")
_ECHO, _LONG_WORD = 13, 8
# The signs that can be given as evidence.
PHRASES = {
    "exclamation": "an exclamation with no hearer",
    "question": "a question with no hearer",
    "dash": "broken syntax",
    "interjection": "an interjection",
    "here and now": "the character's own here and now",
    "would": "a modal verb",
    "must": "a modal verb",
    "might": "a modal verb",
    "certainty": "a word of certainty or doubt",
    "degree": "a word of emphasis",
    "negation": "a denial",
    "judgement": "a word of judgement",
    "condition": "a supposition",
    "opener": "a sentence that opens as talk does",
    "repetition": "a word repeated",
}


def signs_in(clauses: Clauses) -> dict[str, Flags]:
    """For each sign, the tokens of the narration that show it."""
    signs = {name: clauses.where(word_set(words)) for name, words in _WORDS.items()}
    opens_sentence = np.diff(clauses.sentence[clauses.at], prepend=-1) > 0
    is_saying, is_name = clauses.where(SAYING), clauses.is_name
    signs["interjection"] &= clauses.words[clauses.at] <= 2
    precedes_subject = np.roll(signs["he or she"] | is_name, -1)
    is_plain = ~(signs["was"] | signs["had"] | signs["thinking"] | is_saying)
    is_content = clauses.tagged("NN", "JJ", "VB", "RB") & ~clauses.where(AUXILIARIES)
    recent = [np.roll(clauses.lemmas, back) == clauses.lemmas for back in range(1, _ECHO)]
    signs |= {
        "opener": clauses.where(_OPENERS) & opens_sentence,
        "inversion": clauses.tagged("VBD", "MD") & precedes_subject & ~is_saying,
        "saying": is_saying,
        "report": clauses.opens_report,
        "action": clauses.tagged("VBD") & is_plain,
        "present": clauses.tagged("VBZ", "VBP"),
        "finite verb": clauses.tagged("VBD", "VBZ", "VBP", "MD"),
        "participle": clauses.tagged("VBG"),
        "adjective": clauses.tagged("JJ"),
        "adverb": clauses.tagged("RB"),
        "name": is_name,
        "opening name": is_name & opens_sentence,
        "opening pronoun": signs["he or she"] & opens_sentence,
        "repetition": np.any(recent, axis=0) & is_content & is_plain,
        "long word": clauses.tokens.ends - clauses.tokens.starts > _LONG_WORD,
    }
    return {name: shown & ~clauses.is_spoken for name, shown in signs.items()}
