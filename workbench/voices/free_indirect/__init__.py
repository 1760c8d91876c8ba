"""Free indirect discourse: narration that takes on a character's voice, and whose it is."""
