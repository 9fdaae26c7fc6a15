"""Runs the git program, which alone knows the user's index, filters and refs."""

import os
import subprocess
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from openharness.model.findings import refusal
from openharness.repo.programs import on_path

_OPTIONS = ("--no-replace-objects", "--no-optional-locks", "-c", "core.splitIndex=false", "-c", "index.sparse=false")
_PATHSPEC_MODES = ("GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS")
_WITHHELD = (*_PATHSPEC_MODES, "GIT_DIFF_OPTS")  # The last one would override `-U`.
_POINTERS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX")
_NO_PACKAGES = ":(exclude)*task-packages/*"
# Where `MERGE_HEAD` would be, and `HEAD`'s commit, in one process.
ASK_HEAD = ("rev-parse", "--path-format=absolute", "--git-path", "MERGE_HEAD", "--quiet", "--verify", "HEAD^{commit}")


def split_paths(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def join_paths(paths: Iterable[str]) -> bytes:
    return os.fsencode("".join(f"{path}\0" for path in paths))


def status_question(*excluded: str) -> tuple[str, ...]:
    """Asks for the uncommitted paths outside these folders."""
    options = ("--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=dirty")
    return ("status", *options, "--", *(f":(top,exclude,literal){folder}" for folder in excluded))


class Link(NamedTuple):
    id: str
    parents: list[str]


class Git:
    def __init__(self, top: str, *, is_foreign: bool = False) -> None:
        """A foreign repository is not the one that the variables of a hook or a script point at."""
        self.top = top
        self._withheld = (*_WITHHELD, *_POINTERS) if is_foreign else _WITHHELD
        self._ancestors: dict[str, str | None] = {}
        self._ahead: dict[tuple[str, ...], subprocess.Popen[bytes]] = {}

    def ask_ahead(self, *questions: tuple[str, ...]) -> None:
        """Git works on these while Python imports and parses. The next call with the same words takes the answer."""
        self._ahead |= {words: self.start(*words) for words in questions}

    def close(self) -> None:
        while self._ahead:
            (unwanted := self._ahead.popitem()[1]).kill()
            unwanted.communicate()

    def start(
        self, *arguments: str, index: str | None = None, variables: Mapping[str, str] = {}
    ) -> subprocess.Popen[bytes]:
        if not index and not variables and arguments in self._ahead:
            return self._ahead.pop(arguments)
        environment = {name: value for name, value in os.environ.items() if name not in self._withheld}
        environment |= variables
        environment |= {"GIT_INDEX_FILE": index} if index else {}
        pipe = subprocess.PIPE
        command = [self._program, *_OPTIONS, *arguments]
        return subprocess.Popen(command, cwd=self.top, env=environment, stdin=pipe, stdout=pipe, stderr=pipe)

    @cached_property
    def _program(self) -> str:
        if program := on_path("git"):
            return program
        raise refusal("no-git")

    def finish(
        self,
        process: subprocess.Popen[bytes],
        feed: bytes = b"",
        allowed: tuple[int, ...] = (0,),
        timeout: float | None = None,
    ) -> bytes:
        try:
            output, complaint = process.communicate(feed, timeout)
        except subprocess.TimeoutExpired:
            process.terminate()
            raise refusal("git-failed", self.top, cause=f"there was no answer in {timeout} seconds") from None
        if process.returncode not in allowed:
            raise refusal("git-failed", self.top, cause=" ".join(complaint.decode(errors="replace").split())[:600])
        return output

    def run(
        self, *arguments: str, feed: bytes = b"", index: str | None = None, allowed: tuple[int, ...] = (0,)
    ) -> bytes:
        return self.finish(self.start(*arguments, index=index), feed, allowed)

    def text(self, *arguments: str, allowed: tuple[int, ...] = (0,)) -> str:
        return os.fsdecode(self.run(*arguments, allowed=allowed)).removesuffix("\n")

    def answer(self, *arguments: str) -> str | None:
        """The output of a question to which git says "no" with exit code 1."""
        return self.text(*arguments, allowed=(0, 1)) or None

    def commit_id(self, revision: str) -> str | None:
        return self.answer("rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}")

    def ancestor_shared_with(self, commit: str) -> str | None:
        """The newest ancestor of `HEAD` that a commit has too; None if there is none or the commit is gone."""
        if commit not in self._ancestors:
            found = commit if commit == self.head else self.text("merge-base", "HEAD", commit, allowed=(0, 1, 128))
            self._ancestors[commit] = found or None
        return self._ancestors[commit]

    def first_parents(self, tip: str, hidden: Iterable[str]) -> list[Link]:
        """Returns the commits that lead to a tip, oldest first, leaving out all that the hidden commits lead to."""
        lines = self.text("rev-list", "--first-parent", "--parents", "--reverse", tip, "--not", *hidden, "--")
        return [Link(commit, parents) for commit, *parents in map(str.split, lines.splitlines())]

    def patch(self, *revisions: str, path: str, context: int = 3) -> bytes:
        """One file's diff, the same whatever the user's settings, and with none of their programs run."""
        plain = ("--no-ext-diff", "--no-textconv", "--no-color", "--no-renames", "--inter-hunk-context=0")
        command = "diff-tree" if len(revisions) > 1 else "diff-index"
        return self.run(command, "-p", f"-U{context}", *plain, *revisions, "--", f":(top,literal){path}")

    def code_holds(self, text: str) -> bool:
        """Whether a committed file holds this line. Task packages are left out, since it may have leaked there."""
        search = ("grep", "-l", "-F", "-I", "-f", "-", "HEAD", "--", ".", _NO_PACKAGES)
        return bool(self.run(*search, feed=os.fsencode(text), allowed=(0, 1, 128)))

    def files_with(self, word: str, revision: str | None = None) -> list[str]:
        """Returns the files of a commit, or else of the working tree, that have a word. Packages are left out."""
        search = ("grep", "-l", "-z", "-w", "-F", "-I", "-e", word, revision or "--untracked")
        paths = split_paths(self.run(*search, "--", ".", _NO_PACKAGES, allowed=(0, 1)))
        return [path.removeprefix(f"{revision}:") for path in paths]

    def paths_in_status(self, question: tuple[str, ...]) -> list[str]:
        return [line[3:] for line in split_paths(self.run(*question))]

    def visible_paths(self) -> list[str]:
        """Returns the tracked files, and the untracked ones that are not ignored. Packages are left out."""
        listing = ("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--deduplicate")
        return split_paths(self.run(*listing, "--", ".", _NO_PACKAGES))

    def has_existed(self, path: str) -> bool:
        return bool(self.head and self.text("rev-list", "-1", "HEAD", "--", f":(top,literal){path}"))

    def own_path(self, name: str) -> str:
        return self.text("rev-parse", "--path-format=absolute", "--git-path", name)

    @property
    def head(self) -> str | None:
        return self._state[1]

    @cached_property
    def _state(self) -> tuple[str, str | None]:
        said = self.answer(*ASK_HEAD) or ""
        path, _, commit = said.rpartition("\n")
        return (said, None) if said.endswith("MERGE_HEAD") else (path, commit)

    @cached_property
    def merge_heads(self) -> list[str]:
        # In pre-merge-commit the file is not written yet, and the other side is in a variable's name.
        named = [name.removeprefix("GITHEAD_").lower() for name in os.environ if name.startswith("GITHEAD_")]
        if named:
            return [commit for commit in named if commit != self.head]
        try:
            with open(self._state[0], encoding="ascii") as file:
                return file.read().split()
        except FileNotFoundError:
            return []

    @cached_property
    def is_shallow(self) -> bool:
        return self.text("rev-parse", "--is-shallow-repository") == "true"

    @property
    def shallow_commits(self) -> set[str]:
        """Those whose parents this clone lacks."""
        try:
            with open(self.own_path("shallow"), encoding="ascii") as file:
                return set(file.read().split())
        except FileNotFoundError:
            return set()

    @property
    def is_joining(self) -> bool:
        """Whether a merge, rebase or cherry-pick has stopped for a conflict."""
        return bool(self.merge_heads or self.commit_id("REBASE_HEAD") or self.commit_id("CHERRY_PICK_HEAD"))

    @cached_property
    def user(self) -> str:
        return self._author("name") or "unknown"

    @cached_property
    def email(self) -> str:
        return self._author("email") or os.environ.get("EMAIL", "")

    def _author(self, part: str) -> str:
        """As git would write it in a commit, but never guessed from the machine."""
        if given := os.environ.get(f"GIT_AUTHOR_{part.upper()}"):
            return given
        lines = (self.answer("config", "--get-regexp", rf"^(author|user)\.{part}$") or "").split("\n")
        values = {key: value for key, _, value in (line.partition(" ") for line in lines)}
        return values.get(f"author.{part}") or values.get(f"user.{part}", "")

    def environment_for_others(self) -> Mapping[str, str]:
        """Without the variables that would point another program's git calls at this repository."""
        ours = self.text("rev-parse", "--local-env-vars").split()
        return {name: value for name, value in os.environ.items() if name not in ours}
