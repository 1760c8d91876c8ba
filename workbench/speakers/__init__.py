"""Who speaks each speech: mentions, the cast, cues, and the turns of a conversation."""
