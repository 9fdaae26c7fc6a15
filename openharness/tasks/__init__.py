"""Use cases. Each returns a result or raises a Refusal, and none prints."""
