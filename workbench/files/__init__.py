"""Files below the level of a text: decoding, limits, XML, TREC, spreadsheets, safe writing."""
