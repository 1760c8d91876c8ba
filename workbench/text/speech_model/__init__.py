"""The model that tells speech from narration by its words, where no quotation mark does."""
