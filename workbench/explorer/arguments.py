"""Which of the explorer's settings it passes to ``find_voices``."""

from typing import Any

from workbench.text.model import Text
from workbench.text.tokens import tokenize
from workbench.voices.methods import METHODS
from workbench.voices.settings import DEFAULT_WINDOW, VoiceSettings


def arguments_for(text: Text, settings: dict[str, Any]) -> dict[str, Any]:
    """Those settings that apply. The others are kept for when the method changes back."""
    if METHODS[settings["method"]].names_voices:
        is_edition = VoiceSettings(speakers=settings.get("speakers")).takes_edition(text)
        unused = ["detail", "voices", "top"] if is_edition else []
        unused += ["tellers"] if settings.get("voices") and not is_edition else []
        return {name: value for name, value in settings.items() if name not in unused}
    unused = ["detail", "voices", "speakers", "tellers"]
    kept = {name: value for name, value in settings.items() if name not in unused}
    length = len(tokenize(text))
    # The paper's method would refuse a text that is too short for its usual window.
    return kept if length >= 2 * DEFAULT_WINDOW else {"window": max(1, length // 4)} | kept
