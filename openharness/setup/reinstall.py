"""Installs OpenHarness again, over the copy that is running."""

import os
import re
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import distributions, requires
from pathlib import Path

from openharness.model.findings import refusal
from openharness.repo.origin import DISTRIBUTION, Origin
from openharness.setup.installer import install_words, location, requirement
from openharness.setup.programs import output_of


def reinstall(origin: Origin) -> None:
    with _launcher_set_aside():
        for command in _commands(origin):
            output_of(origin.path or origin.url, "installing from", *command)


def _commands(origin: Origin) -> list[list[str]]:
    if not (words := install_words()):
        raise refusal("update-no-installer", sys.prefix)
    install, wanted = [*words, "--quiet"], requirement(origin, _installed_extras())
    if words[0] != sys.executable:
        return [[*install, "--reinstall-package", DISTRIBUTION, *wanted]]
    if not origin.commit and os.path.isdir(origin.path or ""):
        return [[*install, *wanted]]
    # Before 24.1, pip takes a git URL that has no host only without a name in front.
    wanted = [location(origin)] if origin.commit and origin.path else wanted
    # pip passes over a commit or a wheel whose version number is the installed one. The first command brings the
    # libraries, so that the old program stays whole if they cannot be had.
    return [[*install, *wanted], [*install, "--force-reinstall", "--no-deps", *wanted]]


def _installed_extras() -> list[str]:
    """No installer records them, so an extra counts if all its libraries are here."""
    has_all: dict[str, bool] = {}
    for line in requires(DISTRIBUTION) or []:
        if found := re.match(r"([\w.-]+).*\bextra == ['\"]([\w.-]+)", line):
            has_all[found[2]] = has_all.get(found[2], True) and any(True for _ in distributions(name=found[1]))
    return [extra for extra, is_installed in has_all.items() if is_installed]


@contextmanager
def _launcher_set_aside() -> Iterator[None]:
    """Windows lets a running program be renamed, but not replaced."""
    launcher = Path(sysconfig.get_path("scripts"), "openharness.exe")
    if not launcher.exists():
        yield
        return
    aside = launcher.replace(launcher.with_suffix(".old"))
    try:
        yield
    finally:
        if not launcher.exists():
            aside.replace(launcher)
        with suppress(OSError):
            aside.unlink()
