"""The stylistic features of Brooke, Hammond and Hirst (2012), one family to a file."""
