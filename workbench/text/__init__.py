"""A text, and the tokens, tags, sentences and clauses in it."""
