"""Finds the credentials that a change puts into task packages, and knows which alarms were called false."""

from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from openharness.evidence.credentials import find_credentials
from openharness.gates.change import Change
from openharness.model.findings import Finding, finding
from openharness.model.layout import package_folder
from openharness.model.snapshot import Snapshot

_OTHER_SCANNERS_MARKS = ("pragma: allowlist secret", "gitleaks:allow")


class Alarm(NamedTuple):
    kind: str
    line: int
    fingerprint: str


def fingerprint(value: str) -> str:
    return sha256(value.encode(errors="replace")).hexdigest()[:20]


def searchable(content: bytes) -> str:
    """Any file as text. Without its zero bytes, the ASCII in UTF-16 reads like any other."""
    text = content.replace(b"\0", b"").decode(errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def alarms_at(text: str, found: Iterable[tuple[str, int, str]]) -> Iterator[Alarm]:
    """For each kind, offset and value, given in order."""
    line, counted = 1, 0
    for kind, start, value in found:
        line, counted = line + text.count("\n", counted, start), start
        rest_of_line = text[start : start + len(value) + 200].partition("\n")[0]
        if not any(mark in rest_of_line for mark in _OTHER_SCANNERS_MARKS):
            yield Alarm(kind, line, fingerprint(value))


def credential_alarms(text: str) -> list[Alarm]:
    return list(alarms_at(text, find_credentials(text)))


def false_alarms(content: bytes | Finding | None) -> set[str]:
    text = searchable(content).lstrip("\ufeff\ufffd") if isinstance(content, bytes) else ""
    return {words[0].lower() for line in text.split("\n") if (words := line.split())}


def leak_findings(change: Change, read: Callable[[str], bytes | Finding | None]) -> list[Finding]:
    """`read` gives the list of false alarms.

    A credential that is committed already is a warning: refusing it would block the commit that removes another.
    """
    places = set(change.locations)
    paths = sorted(path for path in change.paths if change.locate(path) in places)
    findings: list[Finding] = []
    committed: set[str] | None = None
    for path in paths:
        if (text := _text(change.snapshot, path)) is None:
            findings.append(finding("not-scanned", path, cause="it is larger than the limit"))
        elif (alarms := credential_alarms(text)) and (location := change.locate(path)):
            allowed = false_alarms(read(location.layout.false_alarms))
            committed = _committed(change) if committed is None else committed
            findings += [
                finding(
                    "secret-committed" if alarm.fingerprint in committed else "secret-in-package",
                    path, alarm.line, kind=alarm.kind, number=alarm.line, task=location.handle(),
                )
                for alarm in alarms
                if alarm.fingerprint not in allowed
            ]  # fmt: skip
    return list(dict.fromkeys(findings))


def _text(snapshot: Snapshot, path: str) -> str | None:
    content = snapshot.read(path)
    if isinstance(content, Finding):
        content = snapshot.blob(snapshot.entry(path)) if content.code == "file-too-large" else b""
        return None if content is None else searchable(content)
    return searchable(content or b"")


def _committed(change: Change) -> set[str]:
    """What the changed package files held before, also under the names that they have moved from."""
    paths = list(filter(package_folder, change.paths))
    earlier = (_text(parent.snapshot, path) for parent in change.parents for path in paths)
    return {alarm.fingerprint for text in earlier for alarm in credential_alarms(text or "")}
