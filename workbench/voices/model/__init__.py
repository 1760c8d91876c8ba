"""The fitted model of switches and of shared voices, and the evidence that it reads."""
