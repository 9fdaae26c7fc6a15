"""What verified tasks promise, derived from their packages and the tests that are there now."""
