"""Where the voice changes (Brooke, Hammond and Hirst 2012)."""
