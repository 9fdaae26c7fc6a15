"""Bytes to text: the one place that knows the encoding and the size limits."""

import re
import time

from openharness.model.findings import refusal
from openharness.model.layout import EVIDENCE

MIB = 1024 * 1024
_CONFLICT_START = r"(?m)^<{7}(?: |$)"
_CONFLICT_END = r"(?m)^>{7}(?: |$)"
CONFLICT_MARKER = r"(?m)^(?:<{7}|={7}|>{7}|\|{7})(?: .*)?$"


def size_limit(path: str) -> int:
    # A receipt holds a line for every changed file.
    return 16 * MIB if path.endswith(EVIDENCE) else MIB


def decode(content: bytes, path: str) -> str:
    """The text of a file with LF line endings and no BOM."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise refusal("not-utf8", path, content.count(b"\n", 0, error.start) + 1) from None
    if "\0" in text:
        raise refusal("not-utf8", path)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode_resolved(content: bytes, path: str) -> str:
    """Like `decode`, for a file that must hold no merge conflict."""
    text = decode(content, path)
    if "<<<<<<<" in text and (start := re.search(_CONFLICT_START, text)) and re.search(_CONFLICT_END, text):
        raise refusal("conflict-markers", path, text.count("\n", 0, start.start()) + 1)
    return text


def encode_like(text: str, earlier: bytes | None) -> bytes:
    """Text as bytes, with the line endings and BOM of the file that it replaces."""
    earlier = earlier or b""
    if b"\r\n" in earlier:
        text = text.replace("\n", "\r\n")
    return text.encode("utf-8-sig" if earlier.startswith(b"\xef\xbb\xbf") else "utf-8", "replace")


def utc_stamp(seconds: float | None = None) -> str:
    """A moment as records store it; by default, now."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def one_line(text: str) -> str:
    return " ".join(text.split())


def shortened(text: str, size: int) -> str:
    """One line of at most `size` bytes, cut between words where there are any."""
    text = one_line(text)
    if len(content := text.encode(errors="replace")) <= size:
        return text
    kept = content[: max(size - 3, 0)].decode(errors="ignore")
    whole_words = kept.rpartition(" ")[0]
    return f"{whole_words if len(whole_words) > len(kept) * 0.7 else kept}…" if kept else ""


def listed(items: list[str], limit: int = 5) -> str:
    more = f" and {len(items) - limit} more" if len(items) > limit else ""
    return ", ".join(items[:limit]) + more


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
