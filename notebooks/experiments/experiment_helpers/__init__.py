"""What the experiment notebooks share. It uses only the workbench's public names.

Change your copy as you like, and restart the notebook's kernel to see the change.
"""
