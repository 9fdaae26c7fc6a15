"""One record of another tool, in the terms that all tools share."""

import unicodedata
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

from openharness.model.text import one_line
from openharness.model.yaml_read import as_list


class Record(NamedTuple):
    tool: str
    source_id: str
    key: str  # Names the record in its source for life, where `source_id` may change as it finishes.
    origin: str  # Tells it from a record with the same key in another source.
    path: str  # In the source.
    name: str  # What its folder is named after.
    title: str
    is_finished: bool
    digest: str
    originals: dict[str, str]  # By name within the record, each file's path in the source.
    documents: dict[str, bytes]
    dropped: str = ""  # Why, if the source gave the work up.
    summary: str = ""
    owner: str = ""
    created: str = ""
    updated: str = ""
    task_type: str | None = None
    files: Sequence[str] = ()
    labels: Sequence[str] = ()
    related: Sequence[str] = ()
    is_origin_unique: bool = False  # Then the key and the origin tell the record, however it was rewritten.
    is_decision: bool = False  # So it is not expected to have requirements.
    ends: Sequence[str] = ()  # The keys of the records that it says it supersedes.

    @property
    def version(self) -> str:
        """Changes with the text, and when the record moves to a folder that means finished."""
        return digest_of([self.digest, self.is_finished, bool(self.dropped)])

    def has_the_text_of(self, version: object) -> bool:
        """Whatever state another release, or another folder, made of that text."""
        states = ((False, False), (True, False), (True, True), (False, True))
        return version in [digest_of([self.digest, *state]) for state in states]


def texts(value: object) -> list[str]:
    """A field that people write as one value or as a list."""
    return [one_line(item) for item in as_list(value) if isinstance(item, str) and item.strip()]


def text_of(value: object) -> str:
    return ", ".join(texts(value))


def content_digest(content: bytes) -> str:
    """The same on every checkout, whatever git does to line endings."""
    return sha256(content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")).hexdigest()


def digest_of(parts: Iterable[object]) -> str:
    return sha256(unicodedata.normalize("NFC", "\0".join(map(str, parts))).encode()).hexdigest()[:16]
