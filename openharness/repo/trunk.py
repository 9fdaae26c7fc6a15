"""The default branch: what has landed, and where the present branch left it."""

from functools import cached_property

from openharness.repo.git import ASK_HEAD, Git

USUAL_NAMES = ("main", "master", "trunk")
_ASK_BRANCH = ("symbolic-ref", "--quiet", "HEAD")


def _ask_refs(*names: str) -> tuple[str, ...]:
    patterns = (f"refs/{place}/{name}" for name in names for place in ("heads", "remotes/origin", "remotes/upstream"))
    return ("for-each-ref", "--format=%(refname) %(objectname) %(symref)", *patterns)


_ASK_USUAL_REFS = _ask_refs("HEAD", *USUAL_NAMES)
QUESTIONS = (ASK_HEAD, _ASK_USUAL_REFS, _ASK_BRANCH)  # What finding a task's base usually takes.


class Trunk:
    def __init__(self, git: Git, configured: str | None) -> None:
        self.git, self.configured = git, configured

    @cached_property
    def _refs(self) -> dict[str, list[str]]:
        return self._look_up(_ask_refs(self.configured) if self.configured else _ASK_USUAL_REFS)

    def _look_up(self, question: tuple[str, ...]) -> dict[str, list[str]]:
        lines = self.git.text(*question).splitlines()
        return {ref: rest for ref, *rest in map(str.split, lines)}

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
        return self.known_name is None or self.known_name == self.present_branch

    @cached_property
    def tips(self) -> list[str]:
        """The local branch and its remote copies; either may be ahead."""
        if (name := self.known_name) is None:
            return [self.git.head] if self.git.head and self.present_branch else []
        refs = self._refs if self.configured or name in USUAL_NAMES else self._look_up(_ask_refs(name))
        return list(dict.fromkeys(found[0] for ref, found in refs.items() if ref.endswith(f"/{name}")))

    @cached_property
    def fork_point(self) -> str | None:
        """The newest landed commit that the present work builds on, a merge in progress included."""
        if not self.git.head or not self.tips:
            return None
        heads = [self.git.head, *self.git.merge_heads]
        bases = [base for head in heads if (base := self.git.answer("merge-base", head, *self.tips))]
        if len(set(bases)) > 1:
            return self.git.text("merge-base", "--independent", *bases).split()[0]
        return bases[0] if bases else None
