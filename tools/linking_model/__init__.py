"""Fit the model that says whether two passages share a voice."""
