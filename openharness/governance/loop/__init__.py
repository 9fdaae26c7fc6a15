"""`loop`: a builder and `verify` take turns, until the task is verified or the loop freezes."""
