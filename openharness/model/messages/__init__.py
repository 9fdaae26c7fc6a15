"""Every finding's severity, message and fix, a module for each area. `docs/reference/findings.md` comes from it."""

from openharness.model.messages import core

MESSAGES = core.MESSAGES
