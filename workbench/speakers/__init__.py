"""Who speaks each quotation: speeches, mentions, the cast, cues, and the turns of a talk."""
