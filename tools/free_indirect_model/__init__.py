"""Fit the model of free indirect discourse."""
