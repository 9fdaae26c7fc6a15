"""The judge: pure functions from packages and snapshots to findings."""
