"""Installs again into the environment that is running, always from a path or URL and never from an index."""

import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import distributions, requires
from importlib.util import find_spec
from pathlib import Path

from openharness.model.findings import refusal
from openharness.repo.origin import DISTRIBUTION, Origin
from openharness.setup.programs import output_of


def reinstall(origin: Origin) -> None:
    with _launcher_set_aside():
        for command in _commands(origin):
            output_of(origin.path or origin.url, "installing from", *command)


def _commands(origin: Origin) -> list[list[str]]:
    extras = f"[{','.join(names)}]" if (names := _installed_extras()) else ""
    url = f"git+{origin.url}{f'@{origin.revision}' if origin.revision else ''}" if origin.commit else origin.url
    wanted = ["--editable", f"{origin.path}{extras}"] if origin.is_editable else [f"{DISTRIBUTION}{extras} @ {url}"]
    if find_spec("pip"):
        pip = [sys.executable, "-P", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        # Before 24.1, pip takes a git URL that has no host only without a name in front.
        wanted = [url] if url.startswith("git+file:") else wanted
        # pip passes over a commit or a wheel whose version number is the installed one. The first command brings
        # the libraries, so that the old program stays whole if they cannot be had.
        is_folder = not origin.commit and os.path.isdir(origin.path or "")
        return [[*pip, *wanted], *([] if is_folder else [[*pip, "--force-reinstall", "--no-deps", *wanted]])]
    if uv := shutil.which("uv"):
        return [[uv, "pip", "install", "-q", "--python", sys.executable, "--reinstall-package", DISTRIBUTION, *wanted]]
    raise refusal("update-no-installer", sys.prefix)


def _installed_extras() -> list[str]:
    """No installer records them, so an extra counts if all its libraries are here."""
    has_all: dict[str, bool] = {}
    for requirement in requires(DISTRIBUTION) or []:
        if found := re.match(r"([\w.-]+).*\bextra == ['\"]([\w.-]+)", requirement):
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
