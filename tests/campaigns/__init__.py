"""Long trials, run by hand on Linux. docs/reliability.md lists them; tests/test_faults*.py keep a slice of each."""
