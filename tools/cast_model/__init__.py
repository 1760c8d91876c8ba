"""Fit the model of the cast."""
