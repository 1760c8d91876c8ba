"""What each model's cues come to on fixed texts.

The tool that fits a model stores this with it. If a test then finds other values, the code that
makes the cues has changed, and the model must be fitted again.
"""

from collections import defaultdict
from itertools import chain
from pathlib import Path
from zlib import crc32

import numpy as np

from workbench import Text, read
from workbench.speakers.aliases import AliasScorer
from workbench.speakers.cast import Character
from workbench.speakers.cues import SpeechBlocks
from workbench.speakers.mention_index import MentionIndex
from workbench.speakers.parsing import parse
from workbench.speakers.personhood import cues_of_name
from workbench.text.dashes import opening_dashes
from workbench.text.speech_model.cues import Clauses as SpeechClauses
from workbench.text.speech_model.cues import word_and_kind
from workbench.text.speeches import speeches_in
from workbench.text.tagger import cues_of
from workbench.text.token_lists import TokenLists
from workbench.text.tokens import Tokens
from workbench.voices.free_indirect.clauses import Clauses
from workbench.voices.free_indirect.cues import cues_of as cues_of_clauses
from workbench.voices.free_indirect.cues import views_of
from workbench.voices.free_indirect.narrated import Narrated
from workbench.voices.free_indirect.owners import Candidates
from workbench.voices.free_indirect.signs import signs_in
from workbench.voices.free_indirect.wording import TERMS, terms_in
from workbench.voices.linking.pairing import Pairing
from workbench.voices.model.evidence import Evidence
from workbench.voices.model.units import Units
from workbench.voices.works import people_by_work

STORY = Path(__file__).with_name("fingerprint-story.txt").read_text("utf-8").strip()


def _fixed_text(form):
    """The story or, for verse, the sample followed by the story in lines."""
    if form == "prose":
        return Tokens(Text(STORY, "prose"))
    in_lines = STORY.replace(". ", ".\n").replace("Mr.\n", "Mr. ").replace("Mrs.\n", "Mrs. ")
    return Tokens(Text(f"{read('sample').string}\n\n{in_lines}", "verse"))


def _summarised(cues):
    """Two numbers for each cue: its mean, and a mean that changes if a value moves elsewhere."""
    summaries = {}
    for name, values in cues.items():
        flat = np.asarray(values, dtype=float).ravel()
        summaries[name] = np.array([flat.mean(), (flat * np.cos(np.arange(len(flat)))).mean()])
    return summaries


def of_voice_model(form, projection):
    tokens = _fixed_text(form)
    units = Units(tokens, speeches_in(tokens))
    evidence = Evidence(units, projection)
    return _summarised(evidence.inputs(0, len(units)))


def of_pairing():
    cues = {}
    for form in ("prose", "verse"):
        tokens = _fixed_text(form)
        pairing = Pairing(tokens, np.flatnonzero(tokens.starts_line)[::3], {})
        every = np.arange(len(pairing))
        evidence = chain(pairing.resemblances(every, every), pairing.circumstances(every, every))
        cues |= {f"{form} {name}": matrix for name, matrix in evidence}
    return _summarised(cues)


def of_speaker_model():
    cues = {}
    for form in ("prose", "verse"):
        tokens = _fixed_text(form)
        parsed = parse(tokens, speeches_in(tokens))
        blocks = SpeechBlocks(MentionIndex(parsed, [Character("Elizabeth")]))
        kinds = {
            "people": dict(blocks.of_people()),
            "speeches": dict(blocks.of_speeches()),
        }
        cues |= {f"{form} {kind} {n}": own[n] for kind, own in kinds.items() for n in own}
    return _summarised(cues)


def of_cast_model():
    cues = defaultdict(list)
    for form in ("prose", "verse"):
        tokens = _fixed_text(form)
        scorer = AliasScorer(list(parse(tokens, speeches_in(tokens)).names.values()))
        alone = {name: [name] for name in scorer.names}
        for name in scorer.names:
            rows = [scorer.cues(name, rival) for rival in scorer.rivals(name, alone)]
            for cue, value in chain(cues_of_name(name).items(), *map(dict.items, rows)):
                cues[f"{form} {cue}"].append(value)
    return _summarised(cues)


def of_free_indirect_model():
    _, index, speeches = next(people_by_work(_fixed_text("prose"), (), ()))
    clauses = Clauses(index, speeches)
    signs, spans = signs_in(clauses), np.column_stack([clauses.starts, clauses.ends])
    narrated = Narrated(index, speeches, clauses, signs, clauses.paragraph[clauses.at] % 3 == 0)
    owners = Candidates(index, clauses, narrated, spans[~clauses.is_speech]).cues()
    cues = cues_of_clauses(clauses, signs) | {f"owner {name}": own for name, own in owners.items()}
    views = {name: view(clauses.words) for name, view in views_of(clauses).items()}
    return _summarised(cues | views | {"terms": terms_in(clauses) / TERMS})


def of_speech_model():
    cues = {}
    for form in ("prose", "verse"):
        words = TokenLists(_fixed_text(form))
        clauses = SpeechClauses(words, opening_dashes(words))
        read = ("|".join(word_and_kind(words.forms[at])) for at in clauses.kept)
        own = clauses.cues() | {"words": [crc32(each.encode()) % 1000 - 500 for each in read]}
        cues |= {f"{form} {name}": values for name, values in own.items()}
    return _summarised(cues)


def of_tagger():
    cues = {}
    for form in ("prose", "verse"):
        for place, names, index in cues_of(_fixed_text(form)):
            codes = np.array([crc32("|".join(own).encode()) % 1000 - 500 for own in names])
            cues[f"{form} {place}"] = codes[index]
    return _summarised(cues)
