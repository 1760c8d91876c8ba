"""Where a text names a person, describes one or says "she", and what they do in the sentence."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

import numpy as np

from workbench.arrays import Flags
from workbench.bundled import stored_table
from workbench.speakers.vocabulary import PARTICLES, PERSONS, PRONOUNS, TITLES
from workbench.text.model import Span
from workbench.text.saying import ARTICLES, POSSESSIVES, SAYING, SUBJECT_PRONOUNS
from workbench.text.tags import tag_lexicon, without_clitic, word_tag
from workbench.text.token_lists import PAUSES, STOPS, TokenLists
from workbench.text.tokens import Tokens
from workbench.text.words import word_set

Kind = Literal["name", "description", "pronoun"]
Role = Literal["subject", "hearer", "place", "other", "addressed", "spoken of"]
_CONTENT = ("NN", "JJ", "VB", "FW")
_NEVER_NAMES = word_set(
    """god heaven heavens christ jove oh ah yes no dear chapter monday tuesday wednesday thursday
    friday saturday sunday january february september october november december
    wherefore christmas english french german good is was do did have"""
)
_ENDEARING = word_set("dear dearest darling poor old little my oh o sweet good you no yes well now")
_ADDRESSES = word_set("mother mamma mama father papa aunt uncle doctor captain colonel")
_HEARING = word_set("to unto toward towards asked told addressing")
_LEADING = word_set("said say saith answered asked cried spake replied")
_PLACING = word_set("in at from into near through")
_GOVERNING = word_set("of with by for on upon over among against")
_INVERTING = word_set("there then so therefore")
_COMING = word_set("came cometh went arose stood ran answered")
_BEFORE_A_COMER = word_set("also up in out forth to unto him her them")
_LONGEST_DESCRIPTION, _LONGEST_LEAD = 4, 25
_NICKNAME = re.compile(r"""(?<=\s)["“‘'(](\S+)["”')](?=\s)""")


class Mention(NamedTuple):
    """Some tokens that stand for a person. ``key`` is the same for the same words however set."""

    start: int
    end: int
    key: str
    kind: Kind
    role: Role
    gender: int


def name_key(name: str) -> str:
    """A name without case, points or article.

    >>> name_key("The Rev. Mr. O’Neil")
    "rev mr o'neil"
    """
    parts = _NICKNAME.sub(r"\1", name.lower().replace("’", "'")).replace(".", " ").split()
    return " ".join(parts[1:] if len(parts) > 1 and parts[0] in ARTICLES else parts)


def _could_be_name(host: str) -> bool:
    """Whether a word's capital may mark a name. An ending is no guide: Tilly is no adverb."""
    lexicon = tag_lexicon()
    if host in _NEVER_NAMES or host in PRONOUNS:
        return False
    is_known_name = host in stored_table("first-names") or (
        lexicon.get(host.title()) == "NNP" and lexicon.get(host, "UH") == "UH"
    )
    is_guessed_adverb = host.endswith("ly") and host not in lexicon
    return is_known_name or is_guessed_adverb or word_tag(host).startswith(_CONTENT)


def _name_types(tokens: Tokens, is_mid_sentence: Flags) -> tuple[Flags, Flags]:
    """For each type: whether it is a name in mid-sentence, and whether it is one anywhere."""
    lexicon, first_names = tag_lexicon(), stored_table("first-names")
    hosts = [without_clitic(form) for form in tokens.lowered]
    uses = np.bincount(tokens.ids, minlength=len(hosts)).tolist()
    mid_uses = np.bincount(tokens.ids[is_mid_sentence], minlength=len(hosts)).tolist()
    # A capital in mid-sentence counts for a name, and a use in lower case against.
    balance: Counter[str] = Counter()
    for form, host, used, in_mid in zip(tokens.types, hosts, uses, mid_uses, strict=True):
        balance[host] += -used if form[0].islower() else 2 * in_mid
    in_mid_sentence, anywhere = np.zeros((2, len(hosts)), dtype=bool)
    for at, (form, host) in enumerate(zip(tokens.types, hosts, strict=True)):
        if form[0].isupper() and _could_be_name(host):
            is_word = host in lexicon or host.endswith(("ly", "ing", "ed", "eth", "est", "s"))
            is_name = balance[host] > 0 or (
                balance[host] == 0 and host in first_names and not is_word
            )
            in_mid_sentence[at] = is_name or not form.isupper()
            anywhere[at] = is_name
        anywhere[at] |= form[0].isupper() and host in TITLES
    return in_mid_sentence, anywhere


def _name_tokens(words: TokenLists, speeches: Sequence[Span]) -> list[int]:
    """The capitalised tokens, but for those that owe their capital to their place."""
    tokens = words.tokens

    def tokens_where(holds: Callable[[str], bool]) -> Flags:
        return np.array([holds(form) for form in tokens.types])[tokens.ids]

    def takes_a_point(form: str) -> bool:
        host = without_clitic(form.lower())
        is_initial = len(form) == 1 and form != "I"
        return form[0].isupper() and (is_initial or (host in TITLES and len(host) < 4))

    keeps_sentence_open = tokens_where(lambda form: form[0].isalnum() or form in ",;")
    is_mid_sentence = np.roll(keeps_sentence_open, 1) & ~tokens.starts_line
    for start, end in speeches:
        # Without a mark, a capital after "he said," shows only that the speech begins.
        is_mid_sentence[start] = False
        # A tag goes on with its speech's sentence: "Wait," Hope said.
        if words.forms[end + 1] in SAYING and not tokens.starts_line[end]:
            is_known = tag_lexicon().get(words.forms[end], "NNP") == "NNP"
            is_mid_sentence[end] |= is_known or "," in words.lower[end - 2 : end]
    in_mid_sentence, anywhere = _name_types(tokens, is_mid_sentence)
    # The point of "Mr." or of an initial ends no sentence.
    follows_title = np.roll(tokens_where(takes_a_point), 2) & np.roll(tokens_where(".".__eq__), 1)
    is_name = anywhere[tokens.ids] | (in_mid_sentence[tokens.ids] & is_mid_sentence)
    # "God" is most often an oath, but for a text in which He speaks.
    is_god = tokens_where(lambda form: form in ("God", "Christ"))
    if np.sum(is_god & np.roll(tokens_where(SAYING.__contains__), -1)) > is_god.sum() / 20:
        is_name |= is_god
    is_name |= follows_title & tokens_where(lambda form: form[0].isupper())
    found: list[int] = np.flatnonzero(is_name & ~words.is_reference).tolist()
    return found


def _next_word_of_name(words: TokenLists, end: int) -> int:
    """Where a name would go on: past a point, initials, particles or a nickname in marks."""
    forms, at = words.forms, end + (words.lower[end] == "." and not words.ends_sentence(end))
    while forms[at + 1] == "." and len(forms[at]) == 1 and not words.ends_sentence(at + 1):
        at += 2
    if forms[at] + forms[at + 2] in ('""', "''", "()") and forms[at + 1].istitle():
        at += 3
    while forms[at] in PARTICLES:
        at += 1
    return at


def _names(words: TokenLists, speeches: Sequence[Span]) -> Iterator[tuple[int, int, str]]:
    """The first token, end and key of each run of name tokens, such as "Mr. de Vere"."""
    lower, places, end = words.lower, _name_tokens(words, speeches), 0
    named, edges = set(places), {edge for speech in speeches for edge in speech}
    for start in places:
        if start < end:
            continue
        parts, end = [without_clitic(lower[start])], start + 1
        while (
            parts[-1] == lower[end - 1] and (following := _next_word_of_name(words, end)) in named
        ):
            is_new = lower[following] in TITLES and parts[-1] not in TITLES
            is_new |= lower[following] == parts[-1] or not edges.isdisjoint(
                range(end, following + 1)
            )
            if is_new or words.tokens.starts_line[following]:
                break
            parts += [without_clitic(w) for w in lower[end : following + 1] if w[0].isalnum()]
            end = following + 1
        if len(key := " ".join(parts)) > 1 and key not in ("mr", "mrs", "miss", "sir", "st"):
            yield start, end, key


def _says_later(words: TokenLists, at: int) -> bool:
    """Whether a sentence goes on to "and said" or "saying"."""
    ahead = takewhile(lambda word: word not in STOPS, words.lower[at : at + _LONGEST_LEAD])
    return any(b == "saying" or (a == "and" and b in _LEADING) for a, b in pairwise(ahead))


def _description_at(words: TokenLists, start: int, is_tag: bool) -> Span | None:
    """A phrase such as "the old man". Beside a verb of saying, any noun may be a person."""
    head = None
    for at in range(start + 1, start + _LONGEST_DESCRIPTION + 1):
        form = words.forms[at]
        if not form[0].islower() or not word_tag(form).startswith(("NN", "JJ", "VBG", "VBN")):
            break
        is_noun = word_tag(form) == "NN" and (is_tag or words.lower[at + 1] in SAYING)
        is_noun |= word_tag(form) == "NN" and words.lower[start - 1] in ("spake", "quoth")
        is_noun |= word_tag(form) == "NNS" and (
            words.lower[at + 1] in _LEADING
            or (words.lower[start - 1] in _LEADING and words.lower[start - 2] in _INVERTING)
            or (words.lower[at + 1] in _COMING and _says_later(words, at))
        )
        is_noun &= form != "voice" or words.lower[start] in ARTICLES
        if form in SAYING or (head and not (is_noun or form in PERSONS)):
            break
        head = at if form in PERSONS or is_noun else head
    if head is None or words.forms[head + 1][0].isupper():
        return None
    return start, head + (3 if words.lower[head + 1 : head + 3] == ["in", "law"] else 1)


def _role(words: TokenLists, start: int, end: int, is_spoken: bool, is_tag: bool) -> Role:
    """What a mention does in its sentence, going by the word on each side."""
    before, last, after = words.lower[start - 1], words.lower[end - 1], words.lower[end]
    is_owner = last != without_clitic(last)
    if is_spoken:
        is_apart = not before[0].isalnum() or before in _ENDEARING
        is_called = is_apart and not is_owner and (after in PAUSES or after in "\"' ")
        return "addressed" if is_called else "spoken of"
    if before in ARTICLES:
        before = words.lower[start - 2]
    if is_tag or without_clitic(last) in SUBJECT_PRONOUNS:
        return "subject"
    if is_owner or last in POSSESSIVES:
        return "other"
    if before in _HEARING or before in _PLACING:
        return "hearer" if before in _HEARING else "place"
    governed = word_tag(before).startswith("VB") or before in _GOVERNING
    acts = word_tag(after).startswith(("VB", "MD", "RB")) or after in SAYING or after == ","
    return "subject" if acts and not governed and last not in PRONOUNS else "other"


def _after_coming(words: TokenLists, spoken: Flags) -> Iterator[int]:
    """Where the subject starts in "there came also a rider, and said"."""
    lower, tokens = words.lower, words.tokens
    comes = np.array([form in _COMING for form in tokens.lowered], dtype=bool)[tokens.ids]
    for verb in np.flatnonzero(comes & ~spoken).tolist():
        if lower[verb - 1] in _INVERTING and _says_later(words, verb):
            at = verb + 1
            while lower[at] in _BEFORE_A_COMER:
                at += 1
            yield at


def _with_epithets(words: TokenLists, mentions: Sequence[Mention]) -> list[Mention]:
    """Join "Ruth the Moabitess" or "Isaac his father", where the epithet seems a subject."""
    lower, joined = words.lower, list(mentions[:1])
    for each in mentions[1:]:
        name = joined[-1]
        between = lower[name.end : each.start]
        is_epithet = between == {"name": ["the"], "description": []}.get(each.kind)
        is_epithet &= name.kind == "name" and "'" not in lower[name.end - 1]
        is_epithet &= each.role == "subject" and not words.tokens.starts_line[name.end]
        before = word_tag(lower[name.start - 1])
        is_object = name.role != "subject" and before.startswith(("IN", "TO", "VB"))
        # "To Ann the Colonel said" has two people, and "to Ann her sister, saying" has one.
        if is_epithet and (not is_object or lower[each.end] == ","):
            joined[-1] = name._replace(end=each.end, role=name.role if is_object else "subject")
        else:
            joined.append(each)
    return joined


def _speaking_together(words: TokenLists, speeches: Sequence[Span]) -> Iterator[int]:
    """Each "they" that is in a tag, lest its speech go to whoever was named last."""
    lower = words.lower
    for (_, earlier), (start, end) in pairwise([(0, 0), *speeches]):
        is_said = False
        for at in range(start - 1, max(earlier, start - _LONGEST_LEAD) - 1, -1):
            if words.ends_sentence(at):
                break
            is_said |= lower[at] in SAYING
            if lower[at] == "they" and (is_said or lower[at - 1] in _LEADING):
                yield at
        if lower[end] == "they" and lower[end + 1] in SAYING:
            yield end


def mentions_in(words: TokenLists, speeches: Sequence[Span]) -> list[Mention]:
    """Names anywhere, and descriptions and pronouns in the narration, in order."""
    tokens, lower = words.tokens, words.lower
    spoken = np.zeros(len(tokens), dtype=bool)
    after_saying: set[int] = set()
    for start, end in speeches:
        spoken[start:end] = True
        verb = end + (lower[end] in PAUSES)
        if words.forms[verb] in SAYING:
            # Only adjectives or an article come between the verb and its subject.
            subject = verb + 1
            while subject < verb + 3 and word_tag(lower[subject]).startswith(("DT", "JJ", "RB")):
                subject += 1
            after_saying.update(range(verb + 1, subject + 1))
        elif lower[verb] in SAYING:
            after_saying.add(verb + 1)
    comers = set(_after_coming(words, spoken))
    after_saying |= comers

    def mention(start: int, end: int, key: str, kind: Kind, gender: int) -> Mention:
        role = _role(words, start, end, spoken[start], start in after_saying)
        return Mention(start, end, key, kind, role, gender)

    found = {a: mention(a, b, key, "name", 0) for a, b, key in _names(words, speeches)}
    named = {at for each in found.values() for at in range(each.start, each.end)}
    hosts = [without_clitic(form) for form in tokens.lowered]
    told = np.array([host in PRONOUNS or host in ARTICLES | POSSESSIVES for host in hosts])[
        tokens.ids
    ]
    for at in np.flatnonzero(told & ~spoken).tolist():
        host = without_clitic(lower[at])
        is_opener = host in ARTICLES or host in POSSESSIVES
        if span := is_opener and _description_at(words, at, at in after_saying):
            key = name_key(" ".join(lower[at : span[1]]))
            gender = PERSONS.get(key.removesuffix(" in law").split()[-1], 0)
            found[at] = mention(*span, key, "description", gender)
        elif host in PRONOUNS and at not in named:
            found[at] = mention(at, at + 1, host, "pronoun", PRONOUNS[host])
    for at in comers - found.keys():
        if lower[at] in ("another", "one"):
            found[at] = Mention(at, at + 1, lower[at], "description", "subject", 0)
    for at in _speaking_together(words, speeches):
        found[at] = Mention(at, at + 1, "they", "description", "subject", 0)
    kin = np.array([form in _ADDRESSES for form in tokens.types])[tokens.ids]
    for at in np.flatnonzero(kin & spoken).tolist():
        if (called := mention(at, at + 1, lower[at], "name", 0)).role == "addressed":
            found[at] = called
    return _with_epithets(words, sorted(found.values()))
