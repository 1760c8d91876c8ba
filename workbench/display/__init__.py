"""Tables, figures and pages. Nothing here analyses."""
