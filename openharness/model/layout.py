"""Where things live. Every path here is relative to the repository's top level and uses forward slashes."""

from typing import NamedTuple

from openharness.model.workflow_layout import ENV_FILES, LOGS

CONFIG = ".harness/config.yaml"
LOCAL = ".harness/local"
TEMPLATES = ".harness/templates"
ACTIVE = "docs/task-packages"
ARCHIVE = "docs/archived/task-packages"

# Folders that hold other people's code, whatever the project.
DEPENDENCY_FOLDERS = ("node_modules", "site-packages", "vendor", "venv", "target", "__pycache__")

INFO = "task-info.yaml"
REQUIREMENTS = "requirements.md"
OVERVIEW = "overview-design.md"
DETAILED = "detailed-design.md"
VERIFICATION = "verification-design.md"
EVIDENCE = "evidence.md"
PACKAGE_FILES = (INFO, REQUIREMENTS, OVERVIEW, DETAILED, VERIFICATION, EVIDENCE)


class Location(NamedTuple):
    """A package's folder. `root` is empty at the top level, and otherwise ends with a slash."""

    root: str
    archived: bool
    name: str

    @property
    def folder(self) -> str:
        return f"{self.root}{ARCHIVE if self.archived else ACTIVE}/{self.name}"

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


def locate(path: str) -> Location | None:
    """The package folder that holds a file, if any does."""
    for shelf in (ACTIVE, ARCHIVE):
        before, found, rest = f"/{path}".partition(f"/{shelf}/")
        if found and "/" in rest:
            return Location(f"{before}/"[1:], shelf == ARCHIVE, rest.partition("/")[0])
    return None


def is_config(path: str) -> bool:
    return f"/{path}".endswith(f"/{CONFIG}")


def is_bookkeeping(path: str) -> bool:
    """Whether a path is never part of a footprint, whatever the policy says."""
    return any(f"/{part}/" in f"/{path}/" for part in ENV_FILES) or any(
        f"/{folder}/" in f"/{path}" for folder in (ACTIVE, ARCHIVE, LOCAL, LOGS, "__pycache__")
    )


def is_dependency(path: str) -> bool:
    return not {*DEPENDENCY_FOLDERS, ".venv"}.isdisjoint(path.split("/")[:-1])


def enclosing_roots(root: str) -> list[str]:
    """A root and each folder above it, nearest first."""
    parts = root.split("/")[:-1]
    return ["".join(f"{part}/" for part in parts[:depth]) for depth in range(len(parts), -1, -1)]
