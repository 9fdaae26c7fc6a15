"""Text as a set of terms to compare: English words without a plural's ending, and pairs of Chinese characters."""

import re

from openharness.model.names import comparable

_COMMON = {
    "the", "a", "an", "and", "or", "of", "to", "in", "on", "for", "with", "it", "is", "then", "first", "before", "after"
}  # fmt: skip


def terms(text: str) -> set[str]:
    text = comparable(text)
    words = {word.removesuffix("s") or word for word in re.findall(r"[a-z0-9]+", text) if word not in _COMMON}
    runs = [] if text.isascii() else re.findall("[\u3400-\u9fff]+", text)
    return words | {run[at : at + 2] for run in runs for at in range(max(len(run) - 1, 1))}
