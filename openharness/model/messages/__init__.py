"""Every finding's severity, message and fix, a module for each area. `docs/reference/findings.md` comes from it."""

from openharness.model.messages import audit, core, reviews

MESSAGES = core.MESSAGES | reviews.MESSAGES | audit.MESSAGES
