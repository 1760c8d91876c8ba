"""The strings that version 1 (release 0.1) read from a file, faults and all. Never mend these.

Its readings and labels hold offsets and a digest of the string, but no words, so only that string
can place them. We do not know with which options it was read, so every way is tried, and the caller
keeps the string whose digest fits. Today's reader has already found the file sound.

Rules that have not changed since are shared with today's readers, and ``tests/test_version_1.py``
holds them. To change such a rule, first copy it here as it is.
"""
