"""The ways to find switches. A new one is a file here and an entry in ``METHODS``."""

from workbench.voices.methods.change_curve import ChangeCurve
from workbench.voices.methods.method import Method
from workbench.voices.methods.recurring import RecurringVoices

METHODS: dict[str, Method] = {"recurring": RecurringVoices(), "curve": ChangeCurve()}
