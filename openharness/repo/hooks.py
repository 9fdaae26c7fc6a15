"""Installs the gate as git hooks, beside whatever hooks are there already."""

import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from openharness.model.findings import Finding, Refusal, finding
from openharness.model.layout import shell_word
from openharness.repo import hook_managers
from openharness.repo.files import local_folder, require_no_link, write_file
from openharness.repo.git import Git
from openharness.repo.hook_managers import LAST_HOOK, LEFTHOOK_FILES, PREK_FILES

HOOKS = ("pre-commit", "pre-merge-commit")
ALL_HOOKS = (*HOOKS, LAST_HOOK)
KEPT_SUFFIX = ".before-openharness"
BY_HAND = "openharness check --staged || exit 1"
COMMITTED = ".harness/hooks"
_SIGNATURE = b"# The OpenHarness gate"
# A script that looks at its own name would behave differently under another.
_KNOWS_ITS_NAME = re.compile(rb"basename|\$\{0[#%]|argv\[0\]|__FILE__|__file__|PROGRAM_NAME|__filename")


class Installed(NamedTuple):
    written: list[str]
    findings: list[Finding]


def gate_script() -> bytes:
    package = Path(__file__).parents[1]
    # A wheel carries `hooks/` inside the package; a checkout has it beside.
    folder = package / "hooks" if (package / "hooks").is_dir() else package.parent / "hooks"
    return (folder / "pre-commit").read_bytes().replace(b"\r\n", b"\n")


def install_hooks(git: Git, root: str) -> Installed:
    installer = _Installer(git, root)
    findings = bypassed(git)
    for name in ALL_HOOKS:
        if name == LAST_HOOK and not is_managed(git):
            continue
        hook = installer.folder / name
        try:
            cause = installer.install(hook)
        except OSError as error:
            cause = f"{error.filename} cannot be written ({error.strerror}); `openharness init` needs write access"
        except Refusal as refused:
            cause = str(refused)
        if cause:
            findings.append(finding("hook-inactive", shown(git, hook), cause=cause, line_to_add=BY_HAND))
    if git.answer("config", "--local", "openharness.python") != (python := Path(sys.executable).as_posix()):
        # Where the config is read-only, the script looks on PATH and fails aloud.
        git.run("config", "--local", "openharness.python", python, allowed=(0, 4, 255))
    return Installed(list(dict.fromkeys(installer.written)), findings)


def is_managed(git: Git) -> bool:
    """Whether a hook manager decides what runs after the gate in pre-commit, or will once it is installed."""
    top, folder = Path(git.top), Path(git.own_path("hooks"))
    is_own = folder.is_relative_to(top) or folder.is_relative_to(_git_folder(git))
    return is_own and hook_managers.find(top, folder, HOOKS[0]) is not None


def _git_folder(git: Git) -> Path:
    return Path(git.text("rev-parse", "--path-format=absolute", "--git-common-dir"))


def bypassed(git: Git) -> list[Finding]:
    """jj writes commits into the same repository without git, and has no hooks."""
    return [finding("hook-bypassed", ".jj")] if Path(git.top, ".jj").is_dir() else []


def is_gate(hook: Path) -> bool:
    return hook.is_file() and _SIGNATURE in hook.read_bytes()[:200]


def calls_us(hook: Path) -> bool:
    content = hook.read_bytes() if os.access(hook, os.X_OK) else b""
    return re.search(rb"(?m)^[^#\n]*openharness\S* check --staged", content) is not None or _SIGNATURE in content[:200]


def shown(git: Git, path: Path) -> str:
    return (path.relative_to(git.top) if path.is_relative_to(git.top) else path).as_posix()


class _Installer:
    def __init__(self, git: Git, root: str) -> None:
        self.git, self.top, self.root = git, Path(git.top), root
        self.folder = Path(git.own_path("hooks"))
        self.git_folder = _git_folder(git)
        self.written: list[str] = []

    def install(self, hook: Path) -> str | None:
        """Returns why the gate could not be made active, if it could not."""
        if not self.folder.is_relative_to(self.top) and not self.folder.is_relative_to(self.git_folder):
            return None if calls_us(hook) else "core.hooksPath names a folder that other repositories may share"
        present = hook.read_bytes() if hook.is_file() else None
        if manager := hook_managers.find(self.top, self.folder, hook.name):
            # An entry for commit-msg would make lefthook put its own script in place of someone else's.
            is_taken = (present and not is_gate(hook)) or hook.with_name(hook.name + KEPT_SUFFIX).exists()
            if hook.name != LAST_HOOK or manager.runs(present) or not is_taken:
                self._add_entry(manager, hook.name)
            if manager.runs(present):
                if not os.access(hook, os.X_OK):
                    hook.chmod(0o755)
                return None
            if self.folder.parent.name == ".husky":
                return "husky has not installed its hooks in this checkout; run `npx husky`"
        if present is not None and not is_gate(hook):
            if calls_us(hook):
                return None
            if cause := self._set_aside(hook, present):
                return cause
        self._write(hook, gate_script(), executable=True)
        return None

    def _set_aside(self, hook: Path, content: bytes) -> str | None:
        kept = hook.with_name(hook.name + KEPT_SUFFIX)
        if not self.folder.is_relative_to(self.git_folder):
            return "the project has its own hook there, which is left as it is"
        if _KNOWS_ITS_NAME.search(content) or (kept.exists() and kept.read_bytes() != content):
            return "another hook is there, and it cannot be moved aside safely"
        # A copy, so that the user's hook still runs if the gate never takes its place.
        if hook.is_symlink():
            kept.unlink(missing_ok=True)
            kept.symlink_to(hook.readlink())
        else:
            write_file(str(kept), content, mode=hook.stat().st_mode)
        self.written.append(shown(self.git, kept))
        return None

    def _add_entry(self, manager: hook_managers.Manager, name: str) -> None:
        """The entry runs a committed copy of the script, so it works in every clone."""
        require_no_link(str(self.top), folder := self.root + COMMITTED)
        command = f"sh {shell_word(f'{folder}/pre-commit')}" + (" again" if name == LAST_HOOK else "")
        edits = manager.edits(self.top, name, command)
        if edits or (self.top / folder).is_dir():
            self._write(self.top / folder / "pre-commit", gate_script(), executable=True)
            self._write(self.top / folder / ".gitattributes", b"* text eol=lf\n")
        for path, content in edits.items():
            require_no_link(str(self.top), path)
            self._write(self.top / path, content, executable=path not in (*LEFTHOOK_FILES, *PREK_FILES))

    def _write(self, path: Path, content: bytes, *, executable: bool = False) -> None:
        mode = 0o755 if executable and not os.access(path, os.X_OK) else None
        if not path.is_file() or path.read_bytes() != content:
            path.parent.mkdir(parents=True, exist_ok=True)
            staging = "" if path.is_relative_to(self.git_folder) else local_folder(self.git.top, self.root)
            write_file(str(path), content, staging, mode)
            self.written.append(shown(self.git, path))
        elif mode:
            path.chmod(mode)
