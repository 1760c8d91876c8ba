"""Who speaks how much, to whom and in what manner, under any reading of a text."""
