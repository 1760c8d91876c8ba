"""Where texts come from: a file, the catalogue, or a paste."""
