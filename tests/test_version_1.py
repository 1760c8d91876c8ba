"""Readings of version 1 hold offsets and no words, so its strings must be had again exactly.

Commit 908e30c wrote ``released/version-1``. For each file it gives the digests of the strings that
it read with every form and with or without headings, and a reading whose voice is named after the
words at which it begins. If a change to a reader fails here, copy the old rule into ``readers/v1``.
"""

import hashlib
import json
from pathlib import Path

import pytest

from workbench import read, read_reading

HERE = Path(__file__).parent
FILES, CATALOGUE = (
    json.loads((HERE / "released/version-1" / name).read_bytes())
    for name in ("files.json", "catalogue.json")
)


def digests(text):
    return (hashlib.sha256(s.encode()).hexdigest()[:12] for s in text.origin.earlier_strings())


@pytest.mark.parametrize("name", FILES)
def test_every_string_of_a_file_is_had_again(name):
    assert set(digests(read(HERE / name))) >= set(FILES[name]["digests"])


@pytest.mark.parametrize("name", FILES)
def test_a_reading_opens_at_its_words_unless_they_are_now_set_aside(name, save):
    stored, text = FILES[name]["reading"], read(HERE / name, keep_apparatus=True)
    reading = read_reading(save(json.dumps(stored), "a.reading.json"), text)
    places = {turn.voice: turn.offset for turn in reading.boundaries}
    for offset, item in stored["items"].items():
        voice = item["voice"]
        if offset == "0":
            assert reading.boundaries[0].voice == voice
        elif voice in text.string:
            assert text.string[places[voice] :].lstrip().startswith(voice)
        else:
            assert voice in [*places, *(item["voice"] for item in reading.unplaced)]


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_string_of_a_catalogue_text_is_had_again(name, need):
    need(name)
    assert CATALOGUE[name] in digests(read(name))
