"""Asks every package manager about a project. It only reads files."""

from pathlib import Path
from typing import NamedTuple

from openharness.repo.copying import ignored_entries
from openharness.repo.git import Git
from openharness.runners.managers import bundler, cargo, go, java, node, python
from openharness.runners.managers.base import Folder, Recipe

_READERS = (cargo.read, go.read, node.read, python.read, bundler.read, java.read)


class Project(NamedTuple):
    recipes: list[Recipe]  # Those with tests come first.
    unreadable: dict[str, str]  # The cause, by path.

    @property
    def suite(self) -> str | None:
        return self.recipes[0].suite if self.recipes else None

    @property
    def setup(self) -> list[str]:
        """Leaves out a language that has no tests where another has: its manifest is for docs or tools."""
        return [step for each in self.recipes if each.suite or not self.suite for step in each.setup]

    @property
    def dependency_files(self) -> list[str]:
        return [name for each in self.recipes for name in each.dependency_files]


def read_project(git: Git, root: str = "") -> Project:
    folder = Folder(Path(git.top), root, set(ignored_entries(git)), {})
    recipes = [recipe for read in _READERS if (recipe := read(folder))]
    return Project(sorted(recipes, key=lambda each: not each.suite), folder.unreadable)
