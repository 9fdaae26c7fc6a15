"""Grants: what an agent may do for one task, for a short while."""
