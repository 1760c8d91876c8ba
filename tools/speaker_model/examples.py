"""SpeechBlocks of speeches with their answers: of whole novels, and of excerpts read as texts."""

import random
import re
from collections import Counter, defaultdict

import numpy as np

from tools.speaker_model.novels import Quotation, parsed
from tools.speaker_model.resetting import STYLES, reset
from workbench import Text
from workbench.speakers.cast import HE, SHE, SOMEONE, TELLER
from workbench.speakers.cues import CANDIDATES, SPEECHES, SpeechBlocks
from workbench.speakers.mention_index import MentionIndex

PRONOUNS = {"m": ("he", "his", "him"), "f": ("she", "her", "her"), "i": ("I", "my", "me")}


def speakers_of(index, novel):
    """The marked speaker of each speech that has one, by the speech's number."""
    tokens = index.words.tokens
    spans = np.array([tokens.characters(context.speech) for context in index.contexts])
    marked = [(at, each.speaker) for each in novel.quotations for at in each.middles]
    holders = np.searchsorted(spans[:, 0], [at for at, _ in marked], side="right") - 1
    pairs = zip(holders.tolist(), marked, strict=True)
    return {n: speaker for n, (at, speaker) in pairs if n >= 0 and at < spans[n, 1]}


def _answers(blocks, novel):
    """The candidates whose name is right; failing that a description, and then a pronoun."""
    index, speakers = blocks.index, speakers_of(blocks.index, novel)
    named, tagged, described = defaultdict(list), defaultdict(Counter), defaultdict(list)
    for number, person in enumerate(index.people):
        for name in novel.meaning(person.character.name) if number >= TELLER else ():
            named[name].append(number)
    for number, speaker in speakers.items():
        if (
            tagged_speaker := index.contexts[number].tagged_speaker
        ) and tagged_speaker.start in index.named:
            tagged[index.named[tagged_speaker.start]][speaker] += 1
    for number, counts in tagged.items():
        described[counts.most_common(1)[0][0]].append(number)
    pronouns = {each.name: {"m": HE, "f": SHE}.get(each.gender, SOMEONE) for each in novel.cast}
    answers = np.zeros((*blocks.speeches.shape, blocks.people.shape[1]), dtype=bool)
    for block, people in enumerate(blocks.people):
        right = {}
        for place, number in enumerate(blocks.speeches[block].tolist()):
            if (speaker := speakers.get(number)) is not None:
                if speaker not in right:
                    tiers = (named[speaker], described[speaker], [pronouns.get(speaker, SOMEONE)])
                    options = (np.isin(people, tier) for tier in (*tiers, [SOMEONE]))
                    right[speaker] = next(option for option in options if option.any())
                answers[block, place] = right[speaker]
    return answers


def blocks_of(novel, cast):
    """The names of the cues, and arrays with a row for each block, padded to one length."""
    index = MentionIndex(parsed(novel.text), cast)
    if not index.contexts:
        return None
    blocks = SpeechBlocks(index)
    blocks.people = blocks.people[:, :CANDIDATES]
    names = [[name for name, _ in cues] for cues in (blocks.of_people(), blocks.of_speeches())]
    given, lacking = blocks.inputs(*names), SPEECHES - blocks.speeches.shape[1]

    def padded(array, value=0):
        widths = [(0, 0), (0, lacking), *[(0, 0)] * (array.ndim - 2)]
        return np.pad(array, widths, constant_values=value)

    arrays = padded(given.people.astype("f2")), padded(given.speeches), padded(given.turns, -9)
    return names, [*arrays, given.allowed, padded(_answers(blocks, novel))]


def _without_names(novel, index, hidden):
    """The narration with pronouns for some characters, and every offset as it was."""
    tokens, letters = index.words.tokens, list(novel.text.string)
    speakers = speakers_of(index, novel)
    tagged_speakers = {
        s.tagged_speaker: speakers.get(n) for n, s in enumerate(index.contexts) if s.tagged_speaker
    }
    for mention in index.mentions:
        person = index.named.get(mention.start, index.meant.get(mention.start, SOMEONE))
        meant = tagged_speakers.get(mention) or min(
            novel.meaning(index.people[person].character.name), default=""
        )
        if meant in hidden and mention.role not in ("addressed", "spoken of"):
            start, end = tokens.characters(mention[:2])
            case = 0 if mention.role == "subject" else 2 - (letters[end - 2] in "'’")
            letters[start:end] = PRONOUNS[hidden[meant]][case].ljust(end - start)[: end - start]
    return Text("".join(letters), "prose")


def _as_a_chronicle(novel, index, rng):
    """Each turn with a tag before it and no marks, as in the Bible: "And he said unto Ann, Go"."""
    tokens, speakers, turns = index.words.tokens, speakers_of(index, novel), []
    for number, context in enumerate(index.contexts):
        said = tokens.text.string[slice(*tokens.characters(context.speech))].strip("\"'“”‘’ ")
        if number in speakers and said and not (turns and turns[-1][0] == speakers[number]):
            turns.append((speakers[number], said.split("\n")[0].rstrip(",—-")))
    genders = {each.name: each.gender for each in novel.cast}
    string, quotations = "", []
    for at, (speaker, said) in enumerate(turns):
        recent = [name for name, _ in turns[max(0, at - 2) : at]]
        was_hearer = at and f"unto {speaker}," in string[quotations[-1].middles[0] - 40 :]
        is_known = genders.get(speaker) and (speaker in recent or was_hearer)
        subject = PRONOUNS[genders[speaker]][0] if is_known and rng.random() < 0.65 else speaker
        hearer = turns[at + 1][0] if at + 1 < len(turns) and rng.random() < 0.4 else ""
        string += f"And {subject} {rng.choice(['said', 'said', 'answered and said'])}"
        string += f" unto {hearer}, " if hearer else ", "
        quotations.append(Quotation([len(string)], speaker, ""))
        string += (
            said[:1].upper() + said[1:] + "." * said[-1:].isalnum() + rng.choice([" ", "\n\n"])
        )
    return novel._replace(text=Text(string.strip() or "None.", "prose"), quotations=quotations)


def excerpts(novel, count, rng: random.Random):
    """Short texts. In some, people have no names, one tells the story, or speech has no marks."""
    starts = [start for start, _ in novel.text.paragraphs]
    for _ in range(count):
        first = rng.randrange(len(novel.quotations) - 60)
        quotations = novel.quotations[first : first + rng.choice([15, 30, 40, 45])]
        at = np.searchsorted(
            starts, [quotations[0].middles[0], quotations[-1].middles[-1]], "right"
        )
        start, end = starts[max(0, at[0] - rng.randint(1, 3))], starts[min(at[1], len(starts) - 1)]
        moved = [q._replace(middles=[m - start for m in q.middles]) for q in quotations]
        part = novel._replace(text=Text(novel.text.string[start:end], "prose"), quotations=moved)
        if not start < end < start + 30_000:
            continue
        if rng.random() < 0.1 and (index := MentionIndex(parsed(part.text), ())).contexts:
            yield _as_a_chronicle(part, index, rng)
            continue
        genders = {each.name: each.gender for each in novel.cast if each.gender}
        main = [n for n, _ in Counter(q.speaker for q in moved).most_common(2) if n in genders]
        draw, hidden = rng.random(), {}
        if main and novel.narrator == "Narrator" and draw < 0.3:
            hidden = {rng.choice(main): "i"}
            part = part._replace(narrator=min(hidden))
        elif main and draw < 0.6:
            hidden = {n: genders[n] for n in main if n != novel.narrator}
            hidden = hidden if len(set(hidden.values())) > 1 else dict(list(hidden.items())[:1])
        if hidden and (index := MentionIndex(parsed(part.text), ())).contexts:
            part = part._replace(text=_without_names(part, index, hidden))
        if rng.random() < 0.35:
            # As in a tale in verse, where one stanza may hold several speakers.
            joined = re.sub("\n\n", lambda _: rng.choice(["\n\n", " \n"]), part.text.string)
            part = part._replace(text=Text(rng.choice([joined, part.text.string]), "verse"))
            part = reset(part, "no marks") if rng.random() < 0.15 else part
        elif rng.random() < 0.35:
            part = reset(part, rng.choice(list(STYLES)))
        yield part


def examples_of(novel, excerpt_count=50):
    """A novel without its cast and with it, whole or in part, and then some excerpts."""
    rng = random.Random(novel.title)
    partial = [each._replace(aliases=()) for each in novel.cast if rng.random() < 0.6]
    made = [blocks_of(novel, cast) for cast in ((), novel.cast, partial)]
    made[2] = made[2][0], [array[::3] for array in made[2][1]]
    for part in excerpts(novel, excerpt_count, rng):
        heard = [each for each in part.cast if any(q.speaker == each.name for q in part.quotations)]
        made.append(blocks_of(part, heard if rng.random() < 0.15 else ()))
    made = [each for each in made if each]
    return made[0][0], [np.concatenate(c) for c in zip(*(m[1] for m in made), strict=True)]
