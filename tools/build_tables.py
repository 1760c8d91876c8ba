"""Rebuild the tables in workbench/features/tables from NLTK's data and the catalogue.

NLTK_DATA=FOLDER python tools/build_tables.py
"""

import gzip
import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

from nltk import corpus
from nltk.corpus import europarl_raw

from workbench.bundled import TABLES, dependency_data
from workbench.datasets.entries import group
from workbench.datasets.texts import read
from workbench.features.vectors import cut_into_documents, fit_vectors
from workbench.text.tags import base_forms, tag_lexicon
from workbench.text.words import WORD_PATTERN, words_in

# The methods are scored on these writers, so the vectors must not have seen them.
HELD_OUT = ("blake-poems.txt", "whitman-leaves.txt", "milton-paradise.txt", "austen-persuasion.txt")
FROM_THE_CATALOGUE = ("among-the-millet", "laura-secord", "roughing-it", "wacousta")
SHARED_RUN = 8
TABLE_VERSION = 1


def store_table(name: str, words: Mapping[str, float | str]) -> None:
    """Write a table so that the same words always give the same bytes."""
    content = json.dumps(
        {"version": TABLE_VERSION, "words": words}, sort_keys=True, separators=(",", ":")
    )
    (TABLES / f"{name}.json.gz").write_bytes(gzip.compress(content.encode(), mtime=0))


def syllables() -> dict[str, float]:
    counts = {}
    for word, phones in corpus.cmudict.entries():
        if WORD_PATTERN.fullmatch(word):
            counts.setdefault(word, sum(phone[-1].isdigit() for phone in phones))
    return counts


def first_names() -> dict[str, int]:
    """The first names of the 1990 US census: 1 for a woman's, -1 for a man's, 0 for either's."""
    women, men = (
        {name.lower(): float(share) for name, share, *_ in map(str.split, rows.splitlines())}
        for sex in ("female", "male")
        for rows in [dependency_data("names", f"names/dist.{sex}.first")]
    )
    shares = {name: (women.get(name, 0), men.get(name, 0)) for name in women | men}
    return {name: (hers > 3 * his) - (his > 3 * hers) for name, (hers, his) in shares.items()}


def sounds() -> dict[str, str]:
    """First consonant, stresses and the sounds from the last stressed vowel on, for known words."""
    entries = {}
    for word, phones in corpus.cmudict.entries():
        vowels = [index for index, phone in enumerate(phones) if phone[-1].isdigit()]
        if vowels and WORD_PATTERN.fullmatch(word) and base_forms(word)[-1] in tag_lexicon():
            stresses = "".join("01"[phones[index][-1] != "0"] for index in vowels)
            # In verse, a third syllable from the stress takes a beat: "memory" rhymes with "sea".
            last = vowels[-2] if stresses.endswith("10") else vowels[-1]
            rhyme = "".join(phone.rstrip("012") for phone in phones[last:])
            entries.setdefault(word, f"{phones[0] if vowels[0] else ''}|{stresses}|{rhyme}")
    return entries


def sentiwordnet() -> dict[str, float]:
    """Positive less negative, averaged over a word's senses with weight 1 / rank."""
    senses = defaultdict(list)
    for line in corpus.sentiwordnet.raw().splitlines():
        if line[:1].isalpha():
            _, _, positive, negative, terms, *_ = line.split("\t")
            for word, rank in (term.split("#") for term in terms.split()):
                senses[word].append((float(positive) - float(negative), 1 / int(rank)))
    scores = {
        word: round(sum(s * weight for s, weight in found) / sum(weight for _, weight in found), 3)
        for word, found in senses.items()
    }
    return {word: score for word, score in scores.items() if score and WORD_PATTERN.fullmatch(word)}


def corpus_texts() -> Iterator[str]:
    for reader in (corpus.gutenberg, corpus.webtext, corpus.state_union, corpus.inaugural):
        yield from (reader.raw(name) for name in reader.fileids() if name not in HELD_OUT)
    for reader in (corpus.movie_reviews, corpus.abc, europarl_raw.english):
        yield from map(reader.raw, reader.fileids())
    yield from (" ".join(corpus.brown.words(name)) for name in corpus.brown.fileids())
    for name in corpus.masc_tagged.fileids():
        if name != "categories.txt":
            spaced = re.sub(r"_\S+", "", corpus.masc_tagged.raw(name))
            yield re.sub(r" (?=n't|'(?:s|m|re|ve|ll|d)\b)", "", spaced)
    yield " ".join(corpus.switchboard.words())
    yield from (read(name).string for name in FROM_THE_CATALOGUE)


def runs(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[start:] for start in range(SHARED_RUN)), strict=False)


def documents() -> list[list[str]]:
    """The corpus in passages, without any that quotes a poem on which the methods are scored."""
    scored = [entry for name in ("poems", "volumes", "waste-land") for entry in group(name)]
    quoted = {run for entry in scored for run in runs(words_in(read(entry.name).string))}
    passages = (part for text in corpus_texts() for part in cut_into_documents(words_in(text)))
    return [passage for passage in passages if quoted.isdisjoint(runs(passage))]


if __name__ == "__main__":
    store_table("syllables", syllables())
    store_table("first-names", first_names())
    store_table("sounds", sounds())
    store_table("sentiwordnet", sentiwordnet())
    kept = documents()
    vectors = fit_vectors(kept)
    vectors.save(TABLES / "lsa.npz")
    print(f"{vectors} from {sum(map(len, kept)):,} words in {len(kept):,} documents")
