"""What follows from one package's own files: its page, and the facts that the other views need of it."""

import re
from typing import Any

from openharness.board.html import as_json
from openharness.board.prose import render
from openharness.board.stages import time_spent
from openharness.memory.reading import Reading
from openharness.model.evidence_file import RECEIPT_MARKER
from openharness.model.findings import Finding, noting
from openharness.model.layout import EVIDENCE, INFO, PACKAGE_FILES
from openharness.model.memo import Memo
from openharness.model.notes import Note, note_id, parse_note
from openharness.model.package import Package
from openharness.model.sections import section_named
from openharness.model.text import decode

_EVENT_KEYS = ("at", "by", "event", "gate", "result", "failed", "outcome", "state", "reason", "target", "role",
               "verdict", "note", "source", "source_id")  # fmt: skip
_MAY_RULE_OUT = re.compile("(?i)scope|non.?goal|范围|非目标|不做")


def dossier(package: Package, memo: Memo) -> dict[str, Any]:
    """`memo` already holds the package's `task-info.yaml`."""
    problems: list[Finding] = []
    documents, notes, deciding = [], list[Note](), {INFO: package.files[INFO]}
    for name in dict.fromkeys(name for name in (*PACKAGE_FILES[1:], *package.files) if name != INFO):
        with noting(problems):
            if (content := package.content(name)) is None:
                continue
            if note_id(name):
                notes.append(parse_note(name, content, package.path(name)))
                continue
            text = decode(content, package.path(name))
            prose = render(text.rsplit(f"\n{RECEIPT_MARKER}", 1)[0] if name == EVIDENCE else text, package.path(name))
            documents.append([name, prose.html])
            if "Decisions" in map(section_named, prose.headings) or _MAY_RULE_OUT.search(text):
                deciding[name] = content
    # Memory would parse every document again, so it gets only those that hold decisions.
    reading = Reading(package.location, deciding, INFO, memo)
    requirements, checks = [], []
    with noting(problems):
        requirements = [[item["id"], item["text"]] for item in package.requirements]
        checks = [[each["id"], each["title"], each["covers"], each["command"] or each["criteria"]]
                  for each in package.checks]  # fmt: skip
    history = [{key: value for key, value in event.items() if key in _EVENT_KEYS} for event in package.info.history]
    page = {
        "documents": documents, "requirements": requirements, "checks": checks, "history": history,
        "notes": sorted(notes, key=lambda note: (note["at"], note["id"])),
        "decisions": [[each.decision, each.reason, each.rejected, each.id] for each in reading.decisions.values()],
    }  # fmt: skip
    spent, since = time_spent(package.info)
    facts = {
        "at": reading.record(0).at, "source": reading.source_id, "decisions": len(reading.decisions), "spent": spent,
        "since": since,
    }  # fmt: skip
    return {"page": as_json(page), "facts": facts, "problems": problems + reading.problems}
