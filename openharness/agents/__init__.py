"""Coding agents: the skill, the wiring of each client, the briefing and the client hooks."""
