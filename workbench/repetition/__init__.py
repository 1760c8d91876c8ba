"""Every figure of repetition, its score, and the metric of intent."""
