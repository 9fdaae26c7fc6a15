"""`project-value`: whether some work is worth a pilot, and what the pilot showed."""
