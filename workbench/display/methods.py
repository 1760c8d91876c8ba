"""A methods paragraph with the exact settings, and the two papers as BibTeX."""

from typing import TYPE_CHECKING, Any

from workbench.display.phrases import errors
from workbench.version import __version__

if TYPE_CHECKING:
    from workbench.annotations.reading import Reading
    from workbench.api.repetitions import Repetitions
    from workbench.api.voice_result import Voices

BIBTEX = r"""@inproceedings{brooke2012,
  author = {Brooke, Julian and Hammond, Adam and Hirst, Graeme},
  title = {Unsupervised Stylistic Segmentation of Poetry with Change Curves and Extrinsic Features},
  booktitle = {Proceedings of the {NAACL-HLT} 2012 Workshop on Computational Linguistics
    for Literature},
  address = {Montr{\'e}al},
  pages = {26--35},
  year = {2012}
}

@phdthesis{strommer2011,
  author = {Strommer, Claus W.},
  title = {Using Rhetorical Figures and Shallow Attributes as a Metric of Intent in Text},
  school = {University of Waterloo},
  year = {2011}
}
"""
_VOICES = {
    "curve": "Switches of voice are the peaks of the change curve of Brooke, Hammond and "
    "Hirst (2012)",
    "recurring": "Switches and voices were found by its own model, fitted to spliced texts, "
    "and are "
    "shown beside the change curve of Brooke, Hammond and Hirst (2012)",
}


def _listed(settings: dict[str, Any]) -> str:
    shown = {name: value for name, value in settings.items() if value not in (None, "")}
    return "; ".join(f"{name.replace('_', ' ')}: {value}" for name, value in shown.items())


def methods_paragraph(
    voices: "Voices", repetitions: "Repetitions", reading: "Reading | None"
) -> str:
    """What was done, for the notes of an article."""
    text, is_default = voices.text, repetitions.settings["judge"] == "model"
    sentences = [
        f"“{text.title}” ({text.summary()}) was analysed with Style Workbench {__version__}.",
        f"{_VOICES[voices.settings['method']]} ({_listed(voices.settings)}).",
        f"Repetitions were detected after Strommer (2011) ({_listed(repetitions.settings)}).",
        *(["Their intent was judged by a model fitted to model-labelled examples."] * is_default),
    ]
    if reading and len(reading.turns) > 1:
        scores = reading.score(voices)
        sentences.append(
            f"Against the reading by {reading.reader}, with k = {scores.k} tokens, "
            f"the switches have {errors(scores)}."
        )
    return " ".join(sentences)
