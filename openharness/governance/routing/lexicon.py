"""Finds the phrases of named lists in English or Chinese text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

VERBS = ("read", "author", "change", "destroy", "act", "run")
DANGER = ("destroy", "act")
NOUNS = ("code", "store", "held", "guarded", "live")
# A path or an identifier is one token, and so is each Chinese character.
_TOKEN = re.compile(r"[a-z0-9_$~/*]+(?:[-'./\\:][a-z0-9_*]+)*%?|[^\W_]|[.?!;,:\n]")
_SPELLINGS = str.maketrans({"’": "'", "。": ". ", "、": ",", "—": ",", "–": ",", "&": " and ", "→": " then "})
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ied", "y"), ("d", ""), ("ed", ""), ("ing", "e"), ("ing", ""))
_SHORTEST_STEM = 2


class Word(NamedTuple):
    text: str
    kinds: frozenset[str] = frozenset()
    is_inflected: bool = False

    def is_a(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    @property
    def is_chinese(self) -> bool:
        return "\u3400" <= self.text[0] <= "\u9fff"


def normalised(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold().translate(_SPELLINGS)
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


class Lexicon:
    def __init__(self, lists: Mapping[str, Iterable[str]], fixed: Iterable[str] = ()) -> None:
        """The phrases of the `fixed` lists take no inflection: "does that" is not "do that"."""
        self._fixed = set(fixed)
        self._kinds: dict[tuple[str, ...], set[str]] = {}
        for kind, phrases in lists.items():
            for phrase in phrases:
                if tokens := tuple(_TOKEN.findall(phrase)):
                    self._kinds.setdefault(tokens, set()).add(kind)
        self._known = {token for phrase in self._kinds for token in phrase}
        self._longest = max(map(len, self._kinds), default=1)

    def words(self, text: str) -> list[Word]:
        """Normalised text as words. The longest phrase wins, so "release notes" holds no verb."""
        tokens = _TOKEN.findall(text)
        stems = list(map(self._stem, tokens))
        words, at = [], 0
        while at < len(tokens):
            size, kinds, is_inflected = next(self._phrases(tokens, stems, at), (1, set(), False))
            joiner = " " if tokens[at].isascii() else ""
            words.append(Word(joiner.join(tokens[at : at + size]), frozenset(kinds), is_inflected))
            at += size
        return words

    def every(self, text: str) -> dict[str, list[str]]:
        """For each list, its phrases that the text holds, also inside longer ones."""
        tokens = _TOKEN.findall(text)
        stems = list(map(self._stem, tokens))
        found: dict[str, dict[str, None]] = {}
        for at in range(len(tokens)):
            for size, kinds, _ in self._phrases(tokens, stems, at):
                for kind in kinds:
                    found.setdefault(kind, {})[(" " * tokens[at].isascii()).join(tokens[at : at + size])] = None
        return {kind: list(phrases) for kind, phrases in found.items()}

    def _phrases(self, tokens: list[str], stems: list[str], at: int) -> Iterator[tuple[int, set[str], bool]]:
        for size in range(min(self._longest, len(tokens) - at), 0, -1):
            exact = self._kinds.get(tuple(tokens[at : at + size]))
            if kinds := exact or self._kinds.get(tuple(stems[at : at + size]), set()) - self._fixed:
                yield size, kinds, not exact

    def _stem(self, token: str) -> str:
        stems = [token.removesuffix(ending) + added for ending, added in _ENDINGS if token.endswith(ending)]
        stems += [stem[:-1] for stem in stems if stem[-1:] * 2 == stem[-2:]]  # dropping
        stems += [token.removesuffix("'s")] + [token[2:].lstrip("-")] * token.startswith("re-")
        stems += [token.rpartition("-")[2]] * token.startswith(("hard-", "bulk-", "force-", "mass-", "auto-"))
        return next((stem for stem in stems if len(stem) >= _SHORTEST_STEM and stem in self._known), token)
