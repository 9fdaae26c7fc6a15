"""Opt-in controls for unattended work. The core imports none of it."""
