"""What an edition adds to the author's words, and we set aside."""
