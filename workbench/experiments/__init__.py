"""The studies behind notebooks/experiments. A notebook's parameters are public; these are not."""
