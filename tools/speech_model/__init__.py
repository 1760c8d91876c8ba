"""Fit the model of speech without marks."""
