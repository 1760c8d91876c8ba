"""Decoding, limits, spreadsheets and safe writing."""
