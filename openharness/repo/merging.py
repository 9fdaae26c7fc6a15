"""Tells a file's own change from what a clean merge has brought into it."""

from collections.abc import Sequence
from pathlib import Path

from openharness.model.receipt import Entry
from openharness.repo.files import read_file
from openharness.repo.snapshots import Commit


def is_same_change(history: Commit, path: str, then: Sequence[Entry], now: Sequence[Entry]) -> bool:
    """Whether two pairs of entries, each before and after, are one change made on two versions of a file.

    The present change is merged back onto the old version, since a rebase may have left the old result in no commit.
    """
    entries = [entry for entry in (*then, *now) if entry and entry.startswith("100")]
    if len(entries) != 4 or len({entry[:6] for entry in entries}) != 1 or then[0] == now[0]:
        return False
    present = history.blob(now[1]) or _on_disk(history, path, entries[3])
    versions = {"present": present, "base": history.blob(now[0]), "old": history.blob(then[0])}
    merged = _merged(history, versions)
    return merged is not None and entries[1].endswith(_id_of(history, merged))


def is_same_change_on(target: Commit, path: str, then: Sequence[Entry], now: Sequence[Entry]) -> bool:
    """Does not take a record's word for the old version: the target must have had it."""
    if not is_same_change(target, path, then, now):
        return False
    search = ("log", "-1", "-m", "--format=%H", "--no-patch", "--no-show-signature", "--no-follow", "--full-history")
    old = (then[0] or "").partition(" ")[2]
    return bool(
        target.git.text(*search, "--root", f"--find-object={old}", target.revision, "--", f":(top,literal){path}")
    )


def _on_disk(history: Commit, path: str, entry: str) -> bytes | None:
    if not isinstance(content := read_file(history.git.top, path), bytes):
        return None
    as_stored = (content, content.replace(b"\r\n", b"\n"))
    return next((each for each in as_stored if entry.endswith(_id_of(history, each))), None)


def _merged(history: Commit, versions: dict[str, bytes | None]) -> bytes | None:
    """Returns None for a conflict, a binary file, or a version that this clone lacks."""
    import tempfile

    with tempfile.TemporaryDirectory(prefix="openharness-") as folder:
        for name, content in versions.items():
            if content is None:
                return None
            Path(folder, name).write_bytes(content)
        process = history.git.start("merge-file", "--stdout", "--quiet", *(f"{folder}/{name}" for name in versions))
        merged = process.communicate()[0]
    return None if process.returncode else merged


def _id_of(history: Commit, content: bytes) -> str:
    return history.git.run("hash-object", "--stdin", feed=content).decode().strip()
