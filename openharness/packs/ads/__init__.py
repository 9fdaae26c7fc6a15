"""`amazon-ads`: from a search term report to action cards, and back to what happened."""
