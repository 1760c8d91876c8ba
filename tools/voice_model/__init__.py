"""Fit the models of the default method. `python -m tools.voice_model` runs every step."""
