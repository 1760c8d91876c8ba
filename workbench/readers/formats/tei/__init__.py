"""Editions in TEI."""
