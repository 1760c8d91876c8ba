"""Paragraphs, headings, parts and plays."""
