"""Stand-off labels: which spans of which text, and what each pass of reading made of them."""

import hashlib

from workbench.repetition.candidate import Candidate


def fingerprint(candidate: Candidate) -> str:
    """A digest of a candidate's words, so that a label never attaches to other words unseen."""
    units = (" ".join(candidate.paragraph.words[member]) for member in candidate.members)
    return hashlib.sha256("\n".join(units).encode()).hexdigest()[:10]
