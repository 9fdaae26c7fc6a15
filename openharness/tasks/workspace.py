"""Everything that a use case needs of one root, each part made when first used."""

import os
from functools import cached_property
from typing import TYPE_CHECKING, Self

from openharness.model.findings import Finding, Refusal, refusal, refuse_on_error
from openharness.model.layout import CONFIG, Layout
from openharness.model.memo import Memo
from openharness.model.watcher import Watcher
from openharness.repo.cache import Cache
from openharness.repo.catalog import Catalog
from openharness.repo.files import read_file, require_no_link
from openharness.repo.root import Place
from openharness.repo.sparse import sparse_findings
from openharness.repo.transaction import recover

if TYPE_CHECKING:
    from openharness.evidence.masking import Masker
    from openharness.gates.change import Shelf
    from openharness.model.policy import Policy, Rules
    from openharness.repo.git import Git
    from openharness.repo.objects import CatFile
    from openharness.repo.snapshots import Commit
    from openharness.repo.trunk import Trunk
    from openharness.repo.worktree import WorkingTree
    from openharness.tasks.stack import Below


class Workspace:
    """Lives for one command: it remembers what it has read of the repository."""

    def __init__(self, place: Place, *, memo: Memo | None = None, watcher: Watcher | None = None) -> None:
        self.place, self.top, self.root = place, place.top, place.root
        self.watcher = watcher or Watcher()
        # Reading a repository that was never initialised leaves no trace in it.
        self.memo = memo or (Cache(self.top, self.root) if place.is_initialised else Memo())
        self._commits: dict[str | None, Commit] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        for part in ("objects", "git"):
            if part in self.__dict__:
                self.__dict__[part].close()
        if isinstance(self.memo, Cache):
            self.memo.close()

    @cached_property
    def catalog(self) -> Catalog:
        recover(self.top, self.root)
        return Catalog(self.top, self.layout, self.memo)

    @cached_property
    def layout(self) -> Layout:
        try:
            return self.policy.layout
        except Refusal:
            # With a config that cannot be read, packages in the usual place can still be shown.
            if self.place.has_shelves:
                return Layout(self.root)
            committed = self.committed_policy
            if committed and committed.root == self.root and not committed.fault:
                return committed.layout
            raise

    def for_root(self, root: str) -> Workspace:
        """Another root of the same repository, sharing what has been read. It is not closed on its own."""
        if root == self.root:
            return self
        other = Workspace(self.place._replace(root=root), memo=self.memo, watcher=self.watcher)
        other.git, other.objects, other.worktree, other._commits = self.git, self.objects, self.worktree, self._commits
        return other

    def require_usable(self) -> None:
        """Refuses a root with no repository or a broken config, before anything is written."""
        _ = self.git, self.policy, self.catalog

    def require_every_package(self) -> None:
        """For an answer that would be wrong, and not only short, without those that a sparse checkout leaves out."""
        refuse_on_error(self.catalog.left_out)

    def absolute(self, path: str) -> str:
        return os.path.normpath(f"{self.top}/{path}")

    @cached_property
    def policy(self) -> Policy:
        from openharness.model.policy import Policy

        require_no_link(self.top, self.root + CONFIG)
        content = read_file(self.top, self.root + CONFIG)
        if isinstance(content, Finding):
            raise Refusal([content])
        if content is None:
            refuse_on_error(
                each for each in sparse_findings(self.top, Layout(self.root)) if each.path == self.root + CONFIG
            )
        return Policy(self.root, {}) if content is None else Policy.parse(self.root, content, self.memo)

    @property
    def language(self) -> str:
        """A task can be shown even if the config cannot be read."""
        try:
            return self.policy.language
        except Refusal:
            return "en"

    @cached_property
    def committed_policy(self) -> Policy | None:
        from openharness.model.snapshot import policy_in

        return policy_in(self.head, self.root, self.memo)

    @cached_property
    def rules(self) -> Rules:
        """The policy on disk, and those that the hook and a reviewer will hold the work to."""
        from openharness.model.policy import Rules
        from openharness.model.snapshot import policy_in
        from openharness.repo.signatures import signer_of

        landed = [policy_in(self.commit(tip), self.root, self.memo) for tip in self.trunk.tips[:1]]
        return Rules([self.policy, *filter(None, [self.committed_policy, *landed])], signer_of)

    @cached_property
    def masker(self) -> Masker:
        from openharness.evidence.masking import Masker

        return Masker(os.environ.items(), self.top, self.root)

    @cached_property
    def git(self) -> Git:
        from openharness.repo.git import Git

        if not self.place.in_git:
            raise refusal("no-repository", self.top)
        return Git(self.top)

    @cached_property
    def objects(self) -> CatFile:
        from openharness.repo.objects import CatFile

        return CatFile(self.git)

    def commit(self, commit_id: str | None) -> Commit:
        from openharness.repo.snapshots import Commit

        if commit_id not in self._commits:
            self._commits[commit_id] = Commit(self.git, self.objects, commit_id)
        return self._commits[commit_id]

    @property
    def head(self) -> Commit:
        return self.commit(self.git.head)

    @cached_property
    def trunk(self) -> Trunk:
        from openharness.repo.trunk import Trunk

        committed = self.committed_policy
        # The committed name wins while it names a real branch, so that one edit cannot thaw the archive.
        trunk = Trunk(self.git, committed.default_branch if committed else None)
        if committed and trunk.tips:
            return trunk
        try:
            return Trunk(self.git, self.policy.default_branch)
        except Refusal:
            return trunk

    @cached_property
    def landed(self) -> list[Shelf]:
        from openharness.gates.change import Shelf

        return [Shelf(self.commit(tip), self.memo) for tip in self.trunk.tips]

    @cached_property
    def below(self) -> list[Below]:
        from openharness.tasks.stack import branches_below

        return branches_below(self)

    @cached_property
    def targets(self) -> list[Shelf]:
        """What the branches that this one will be merged into have. Only the default one freezes an archive."""
        from openharness.gates.change import Shelf

        stacked = (commit for each in self.below for commit in (*each.tips, each.fork))
        others = dict.fromkeys(each for each in (*self.trunk.targets, *stacked) if each not in self.trunk.tips)
        return [*self.landed, *(Shelf(self.commit(commit), self.memo) for commit in others)]

    @cached_property
    def fork_point(self) -> str | None:
        """Where the present branch left the one that it will be merged into."""
        return self.trunk.newest([each.fork for each in self.below]) or self.trunk.fork_point

    @cached_property
    def worktree(self) -> WorkingTree:
        from openharness.repo.worktree import WorkingTree

        return WorkingTree(self.head)

    def read_config_again(self) -> None:
        for part in ("policy", "layout", "catalog"):
            self.__dict__.pop(part, None)

    def look_again(self) -> None:
        """Forgets the working tree, after something else may have changed it."""
        self.__dict__.pop("worktree", None)
