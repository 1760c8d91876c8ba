"""Poems whose speakers are model-labelled, in corpora/voices."""

import hashlib
import json

from tools.speaker_model.novels import Novel, Quotation
from workbench import read
from workbench.bundled import bundled
from workbench.speakers.cast import Character


def labelled_poems(name):
    stored = json.loads((bundled("corpora") / "voices" / f"{name}.json").read_bytes())
    volume = read(stored["text"])
    for poem in stored["poems"]:
        text = read(poem["text"]) if "text" in poem else volume.part(poem["part"])
        if hashlib.sha256(text.string.encode()).hexdigest() != poem["sha256"]:
            raise ValueError(f"{text.title} is no longer read as it was when it was labelled.")
        quotations = [Quotation([at], speaker, "") for at, speaker in poem["speeches"]]
        genders = poem.get("genders", {})
        cast = tuple(
            Character(n, tuple(own), genders.get(n, "")) for n, own in poem["cast"].items()
        )
        yield Novel(text.title, poem["poet"], text, quotations, cast, "Narrator")
