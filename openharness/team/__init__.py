"""Continuity, lines of work and claims: several workers on one repository."""
