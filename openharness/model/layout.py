"""Where things live. Every path here is relative to the repository's top level and uses forward slashes."""

from collections.abc import Callable
from typing import NamedTuple

from openharness.model.workflow_layout import ENV_FILES, LOGS

CONFIG = ".harness/config.yaml"
LOCAL = ".harness/local"
TEMPLATES = ".harness/templates"
DEFAULT_FOLDER = "docs"
# Both lie in a root's `folder`. No other folder may have the first one's name.
ACTIVE = "task-packages"
ARCHIVE = f"archived/{ACTIVE}"

# Folders that hold other people's code, whatever the project.
DEPENDENCY_FOLDERS = ("node_modules", "site-packages", "vendor", "venv", "target", "__pycache__")

INFO = "task-info.yaml"
REQUIREMENTS = "requirements.md"
OVERVIEW = "overview-design.md"
DETAILED = "detailed-design.md"
VERIFICATION = "verification-design.md"
EVIDENCE = "evidence.md"
PACKAGE_FILES = (INFO, REQUIREMENTS, OVERVIEW, DETAILED, VERIFICATION, EVIDENCE)


class Layout(NamedTuple):
    """Where one root keeps its packages. `root` is empty at the top level, and otherwise ends with a slash."""

    root: str
    folder: str = DEFAULT_FOLDER

    def shelf(self, archived: bool) -> str:
        return f"{self.root}{self.folder}/{ARCHIVE if archived else ACTIVE}"

    @property
    def shelves(self) -> tuple[str, str]:
        return self.shelf(False), self.shelf(True)

    @property
    def false_alarms(self) -> str:
        """Beside the packages it is in no footprint, so that adding to it leaves evidence fresh."""
        return f"{self.shelf(False)}/.false-alarms"

    @property
    def words(self) -> dict[str, str]:
        """For a finding about it, and the command in that finding's fix."""
        option = f"--repo {shell_word(self.root)} " if self.root else ""
        return {"folder": self.root + self.folder, "init": f"{option}init --folder {shell_word(self.folder)}"}

    def location(self, archived: bool, name: str) -> Location:
        return Location(self.root, archived, name, self.folder)

    def locate(self, path: str) -> Location | None:
        """Returns the package of this root that holds a file, if any does."""
        for archived in (False, True):
            shelf = f"{self.shelf(archived)}/"
            name, slash, _rest = path.removeprefix(shelf).partition("/")
            if path.startswith(shelf) and slash:
                return self.location(archived, name)
        return None


class Location(NamedTuple):
    """A package's folder."""

    root: str
    archived: bool
    name: str
    root_folder: str = DEFAULT_FOLDER

    @property
    def layout(self) -> Layout:
        return Layout(self.root, self.root_folder)

    @property
    def folder(self) -> str:
        return f"{self.layout.shelf(self.archived)}/{self.name}"

    def path(self, file_name: str) -> str:
        return f"{self.folder}/{file_name}"

    def handle(self, task_id: str | None = None) -> str:
        """What to type as TASK to reach this package from anywhere in the repository."""
        if self.root or self.name.startswith("-"):
            return shell_word(self.folder)
        # An archived name may be in use again by an active package.
        return shell_word((task_id or self.folder) if self.archived else self.name)


def shell_word(text: str) -> str:
    if all(char.isalnum() or char in "-_./:" for char in text):
        return text
    import shlex

    return shlex.quote(text)


def package_folder(path: str) -> str | None:
    """Returns the folder of the package that holds a file, of whichever root."""
    before, found, rest = f"/{path}".partition(f"/{ACTIVE}/")
    name, slash, _rest = rest.partition("/")
    return f"{before}{found}{name}"[1:] if before and slash else None


def locate(path: str, is_root: Callable[[str], object]) -> Location | None:
    """Returns the package that holds a file. It belongs to the root beside its `docs`, or else to the nearest one."""
    if (package := package_folder(path)) is None:
        return None
    shelf = package.rpartition("/")[0]
    home = shelf.removesuffix(f"/{ACTIVE}").removesuffix("/archived")
    above = home[: home.rfind("/") + 1]
    is_default = home == above + DEFAULT_FOLDER
    root = above if is_default else next(filter(is_root, enclosing_roots(above)), None)
    return None if root is None else Layout(root, home.removeprefix(root)).locate(path)


def is_config(path: str) -> bool:
    return f"/{path}".endswith(f"/{CONFIG}")


def is_bookkeeping(path: str) -> bool:
    """Whether a path is never part of a footprint, whatever the policy says."""
    return any(f"/{part}/" in f"/{path}/" for part in ENV_FILES) or any(
        f"/{folder}/" in f"/{path}" for folder in (ACTIVE, LOCAL, LOGS, "__pycache__")
    )


def is_dependency(path: str) -> bool:
    return not {*DEPENDENCY_FOLDERS, ".venv"}.isdisjoint(path.split("/")[:-1])


def enclosing_roots(root: str) -> list[str]:
    """A root and each folder above it, nearest first."""
    parts = root.split("/")[:-1]
    return ["".join(f"{part}/" for part in parts[:depth]) for depth in range(len(parts), -1, -1)]
