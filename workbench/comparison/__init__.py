"""Two works, parts or speakers side by side. ``workbench.compare`` is the name of the call."""
