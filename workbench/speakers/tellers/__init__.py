"""Who tells each stretch of a work, and within whose telling."""
