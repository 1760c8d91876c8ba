"""The explorer: a text and its curves in JupyterLab, with panels to read, label and publish."""
