"""Metrics, baselines and test material with a known truth."""
