"""The models that ship were fitted to the cues that the code makes today."""

import numpy as np
import pytest

from tools import fingerprints
from workbench.bundled import stored_model
from workbench.speakers.attribution import speaker_model
from workbench.speakers.cast_model import CAST_FILE
from workbench.text import tagger
from workbench.text.speech_model.fitted import speech_model
from workbench.voices.free_indirect.model import free_indirect_model
from workbench.voices.linking import pairing
from workbench.voices.model import cues
from workbench.voices.model.fitted import FOLDER, voice_model


def changed_cues(stored, found):
    return [name for name in stored if not np.allclose(stored[name], found[name], 1e-4, 1e-5)]


def changed_for(form):
    stored = stored_model(FOLDER / f"{form}.npz")["fingerprint"]
    assert {*voice_model(form).inputs} - {"guidance"} <= stored.keys()
    return changed_cues(stored, fingerprints.of_voice_model(form, voice_model(form).projection))


@pytest.mark.parametrize("form", ["verse", "prose"])
def test_the_cues_of_voices_are_as_fitted(form):
    assert changed_for(form) == [], "Run python -m tools.voice_model"


def test_the_cues_of_linking_are_as_fitted():
    stored, found = stored_model(pairing.MODEL_FILE)["fingerprint"], fingerprints.of_pairing()
    assert changed_cues(stored, found) == [], "Run python -m tools.linking_model"


def test_the_cues_of_speakers_are_as_fitted():
    model = speaker_model()
    found = fingerprints.of_speaker_model()
    assert changed_cues(model["fingerprint"], found) == [], "Run python -m tools.speaker_model"


def test_the_cues_of_the_cast_are_as_fitted():
    stored, found = stored_model(CAST_FILE)["fingerprint"], fingerprints.of_cast_model()
    assert changed_cues(stored, found) == [], "Run python -m tools.cast_model"


def test_the_cues_of_free_indirect_discourse_are_as_fitted():
    stored, found = free_indirect_model()["fingerprint"], fingerprints.of_free_indirect_model()
    assert changed_cues(stored, found) == [], "Run python -m tools.free_indirect_model"


def test_the_cues_of_unmarked_speech_are_as_fitted():
    stored, found = speech_model()["fingerprint"], fingerprints.of_speech_model()
    assert changed_cues(stored, found) == [], "Run python -m tools.speech_model"


def test_the_cues_of_tags_are_as_fitted():
    stored = stored_model(tagger.MODEL_FILE)["fingerprint"]
    assert changed_cues(stored, fingerprints.of_tagger()) == [], "Run python -m tools.train_tagger"


def test_a_changed_cue_is_noticed(monkeypatch):
    monkeypatch.setattr(cues, "SAYING", cues.SAYING - {"whispered"})
    assert changed_for("prose") == ["saying"]
