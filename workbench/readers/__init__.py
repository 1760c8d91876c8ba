"""Files of each format become a ``Draft``, which ``assemble`` turns into a ``Text``."""
