"""The strings that version 0.1 read from marked-up files, faults and all. Never mend these.

Its readings and labels hold offsets and no words, so only those strings can place them. Nothing
else reads a file this way, and today's reader has already found the file sound.
"""
