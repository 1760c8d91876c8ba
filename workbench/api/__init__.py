"""The public calls. Each checks its arguments, runs an analysis and returns a result."""
