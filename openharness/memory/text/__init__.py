"""Full-text search over documents made of passages. It knows nothing of task packages."""
