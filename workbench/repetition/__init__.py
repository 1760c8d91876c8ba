"""Repetitions, their attributes, and whether they were meant (Strommer 2011)."""
