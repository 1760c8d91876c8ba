"""Printed pages: PDF and the formats of OCR."""
