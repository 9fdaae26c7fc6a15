"""Findings of routing, lessons and scans."""

MESSAGES: dict[str, tuple[str, str, str]] = {}
