"""Where the voice changes, and whose it is.

The default method takes four steps, each of which can be run alone. ``works.py`` joins them.

1. ``text.speeches.speeches_in`` finds the speeches.
2. ``speakers.attribution.Attribution`` names their speakers.
3. ``strengths.score_switches`` says how likely a switch is at each place.
4. ``grouping.group_voices`` cuts the text there, and gives each segment its voice.
"""
