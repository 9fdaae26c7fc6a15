"""Folder names that are safe on every platform, made from whatever was typed."""

import re
import unicodedata

from openharness.model.findings import refusal

MAX_NAME_LENGTH = 56  # 56 four-byte characters and an id still fit a 255-byte file name.
_LOOKS_LIKE_A_PATH = r"^([/\\]|\.[/\\]|[A-Za-z]:[/\\])|(^|[/\\])\.\.([/\\]|$)"
_RESERVED_ON_WINDOWS = r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)"


def comparable(name: str) -> str:
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", name).casefold()


def folder_name(typed: str) -> str:
    if re.search(_LOOKS_LIKE_A_PATH, typed.strip()):
        raise refusal("name-invalid", name=typed, cause="it is a path")
    text = unicodedata.normalize("NFC", typed.lower()).replace("'", "")
    kept = "".join(char if char in "._" or unicodedata.category(char)[0] in "LNM" else " " for char in text)
    words = [word.strip(".") for word in kept.split() if any(char.isalnum() for char in word)]
    name = "-".join(words)[:MAX_NAME_LENGTH].rstrip("-.")
    if not name:
        raise refusal("name-invalid", name=typed, cause="it has no letter or digit")
    return f"task-{name}" if re.match(_RESERVED_ON_WINDOWS, name) else name


def task_id(seed: bytes) -> str:
    """A character for each byte, and no letter that reads as a digit."""
    return "TASK-" + "".join("0123456789ABCDEFGHJKMNPQRSTVWXYZ"[byte % 32] for byte in seed)


def new_id(seed: bytes, name: str, at: str, base: str) -> str:
    """Four random characters, and four that tie them to the task's creation."""
    return _tied(task_id(seed), name, at, base)


def was_made_on(identifier: str, name: str, at: str, base: str) -> bool:
    """If so, nobody copied or typed the id, and no package that the base commit has can share it."""
    return identifier == _tied(identifier[:-4], name, at, base)


def _tied(start: str, *facts: str) -> str:
    from hashlib import sha256

    return start + task_id(sha256(ascii([start, *facts]).encode()).digest()[:4])[-4:]
