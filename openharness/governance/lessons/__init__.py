"""Preferences and method cards. They become lines of advice in a briefing, and nothing else."""
