"""Git, files and the cache."""
