"""Every finding's severity, message and fix, a module for each area. `docs/reference/findings.md` comes from it."""

from openharness.model.messages import (
    advice,
    agents,
    audit,
    board,
    core,
    governed,
    importing,
    memory,
    packs,
    reviews,
    rwp,
    team,
    updating,
)

AREAS = (core, advice, agents, audit, board, governed, importing, memory, packs, reviews, rwp, team, updating)
MESSAGES = {code: entry for area in AREAS for code, entry in area.MESSAGES.items()}
