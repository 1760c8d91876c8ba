"""Which passages are in one voice: their traits and wording, and the groups that these make."""
