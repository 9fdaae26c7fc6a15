"""The authority in CI: judges a range or a history, runs the checks again, and sums up for the reviewer."""
