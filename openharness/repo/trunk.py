"""The default branch and the other long-lived ones: what has landed, and where the present branch left them."""

import re
from collections.abc import Sequence
from functools import cached_property

from openharness.model.branches import LONG_LIVED_PATTERNS, USUAL_NAMES, is_long_lived
from openharness.repo.git import ASK_HEAD, Git

_PLACE = re.compile(r"refs/(heads|remotes/[^/]+)/")
_ASK_BRANCH = ("symbolic-ref", "--quiet", "HEAD")


def _ask_refs(*names: str) -> tuple[str, ...]:
    patterns = (f"refs/{place}/{name}" for name in names for place in ("heads", "remotes/origin", "remotes/upstream"))
    return ("for-each-ref", "--format=%(refname) %(objectname) %(symref)", *patterns)


_ASK_USUAL_REFS = _ask_refs(
    "HEAD", *USUAL_NAMES, *LONG_LIVED_PATTERNS, "release*/*", "stable/*", "support/*", "maint*/*"
)
QUESTIONS = (ASK_HEAD, _ASK_USUAL_REFS, _ASK_BRANCH)  # What finding a task's base usually takes.


class Trunk:
    def __init__(self, git: Git, configured: str | None) -> None:
        self.git, self.configured = git, configured
        self._tips: dict[str, list[str]] = {}
        self._forks: dict[tuple[str, ...], str | None] = {}

    @cached_property
    def _refs(self) -> dict[str, list[str]]:
        return self._look_up(_ASK_USUAL_REFS)

    def _look_up(self, question: tuple[str, ...]) -> dict[str, list[str]]:
        lines = self.git.text(*question).splitlines()
        return {ref: rest for ref, *rest in map(str.split, lines)}

    def tips_of(self, name: str) -> list[str]:
        """The local branch and its remote copies; either may be ahead."""
        if name not in self._tips:
            refs = self._refs if is_long_lived(name) else self._look_up(_ask_refs(name))
            tips = (found[0] for ref, found in refs.items() if _PLACE.sub("", ref, count=1) == name)
            self._tips[name] = list(dict.fromkeys(tips))
        return self._tips[name]

    @cached_property
    def long_lived(self) -> list[tuple[str, str]]:
        """The name and a tip of each such branch, the default one included."""
        named = ((_PLACE.sub("", ref, count=1), found[0]) for ref, found in self._refs.items())
        return [
            *((self.known_name or "", tip) for tip in self.tips),
            *(each for each in named if is_long_lived(each[0])),
        ]

    @cached_property
    def present_branch(self) -> str | None:
        ref = self.git.answer(*_ASK_BRANCH)
        return ref and ref.removeprefix("refs/heads/")

    @cached_property
    def known_name(self) -> str | None:
        """The default branch, where the config or the refs tell."""
        if self.configured:
            return self.configured
        if target := self._refs.get("refs/remotes/origin/HEAD", [])[1:]:
            return target[0].removeprefix("refs/remotes/origin/")
        places = ("heads", "remotes/origin")
        return next(
            (name for name in USUAL_NAMES if any(f"refs/{place}/{name}" in self._refs for place in places)), None
        )

    @property
    def is_checked_out(self) -> bool:
        """Whether work is committed straight to a long-lived branch."""
        return self.known_name in (None, self.present_branch) or is_long_lived(self.present_branch or "")

    @cached_property
    def tips(self) -> list[str]:
        """Of the default branch."""
        if (name := self.known_name) is None:
            return [self.git.head] if self.git.head and self.present_branch else []
        return self.tips_of(name)

    @cached_property
    def fork_point(self) -> str | None:
        """The newest commit of a long-lived branch that the present work builds on."""
        is_on_default = self.known_name in (None, self.present_branch)
        return self.fork_with(self.tips if is_on_default else [tip for _name, tip in self.long_lived])

    @cached_property
    def targets(self) -> list[str]:
        """The commits that hold what has landed, as the present branch sees it."""
        if all(tip in self.tips for _name, tip in self.long_lived):
            return self.tips
        return list(dict.fromkeys([*self.tips, *filter(None, [self.fork_point])]))

    def fork_with(self, tips: Sequence[str]) -> str | None:
        """The newest commit that the present work shares with any of these, a merge in progress included."""
        if not self.git.head or not (others := tuple(dict.fromkeys(tips))):
            return None
        if others not in self._forks:
            heads = [self.git.head, *self.git.merge_heads]
            found = (head if head in others else self.git.answer("merge-base", head, *others) for head in heads)
            self._forks[others] = self.newest(list(filter(None, found)))
        return self._forks[others]

    def newest(self, commits: Sequence[str]) -> str | None:
        if len(set(commits)) > 1:
            return self.git.text("merge-base", "--independent", *commits).split()[0]
        return next(iter(commits), None)

    def made_from(self) -> str | None:
        """The branch that the present one was made from, if the reflog still tells."""
        name = self.present_branch or ""
        oldest = next(iter(self._reflog(f"refs/heads/{name}")), "")
        start, _, source = oldest.partition(" branch: Created from ")
        if source == "HEAD":
            move = re.compile(rf"{start} checkout: moving from (\S+) to {re.escape(name)}")
            source = next((found[1] for found in map(move.fullmatch, self._reflog("HEAD")) if found), "")
        source = re.sub(r"^(refs/heads/|(refs/remotes/)?(origin|upstream)/)", "", source)
        return source if source not in ("", name) else None

    def _reflog(self, ref: str) -> list[str]:
        """Oldest first."""
        return self.git.text("log", "-g", "--no-show-signature", "--format=%H %gs", ref, "--").splitlines()[::-1]
