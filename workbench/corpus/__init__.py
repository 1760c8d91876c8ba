"""Analyse many documents, in a run that can be killed and resumed."""
