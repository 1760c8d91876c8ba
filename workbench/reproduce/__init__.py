"""What the experiment notebooks share, the papers' own figures, and the runner."""
