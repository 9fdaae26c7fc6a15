"""Keeps the installed program current."""
