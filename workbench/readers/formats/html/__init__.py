"""Web pages and XHTML."""
