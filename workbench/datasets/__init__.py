"""Where texts come from: a file, a paste, the catalogue, or a splicing of others."""
