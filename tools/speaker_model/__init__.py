"""Fit the model of speakers."""
