"""Where a CI job gets OpenHarness. Never by its name: that one is someone else's."""

import os
import re
from pathlib import Path
from urllib.parse import quote, urlsplit

from openharness.model.findings import refusal
from openharness.repo.git import Git
from openharness.repo.origin import origin


def job_source(top: str) -> str | None:
    """Returns `git+URL@COMMIT`, or a wheel's path from the top level. A fork gets no variables, so the job holds it."""
    if not (asked := os.environ.get("OPENHARNESS_SOURCE")):
        return _published_source()
    wheel = Path(asked).resolve()
    if wheel.suffix == ".whl" and wheel.is_file() and wheel.is_relative_to(top):
        return quote(wheel.relative_to(top).as_posix())
    named = re.fullmatch(r"git\+(.+)@([\w./-]+)", asked)
    if source := named and _for_pip(named[1], named[2]):
        return source
    raise refusal("ci-source-invalid")


def _published_source() -> str | None:
    """What pip needs to install this same copy on another machine."""
    if (source := origin()) is None:
        return None
    url, commit = source.url, source.commit
    if source.path and os.path.exists(os.path.join(source.path, ".git")):
        git = Git(source.path)
        url = git.text("ls-remote", "--get-url", "origin")  # With `insteadOf` applied; it asks no server.
        # The newest commit of this checkout that the remote has too.
        published = git.text("for-each-ref", "--format=%(objectname)", "refs/remotes/origin").split()
        commit = git.answer("merge-base", commit or "HEAD", *published) if published else None
    return _for_pip(url, commit) if commit else None


def _for_pip(url: str, commit: str) -> str | None:
    """Returns it without the credentials that the URL may hold, and over a protocol that needs no key."""
    try:
        parts = urlsplit(re.sub(r"^[\w.-]+@([\w.-]+):/?", r"ssh://\1/", url))
        port = f":{parts.port}" if parts.port and parts.scheme.startswith("http") else ""
    except ValueError:
        return None
    if not parts.hostname or parts.scheme not in ("https", "http", "ssh", "git"):
        return None
    place = quote(f"{parts.hostname}{port}{parts.path}", safe="/:%")
    return f"git+{'http' if parts.scheme == 'http' else 'https'}://{place}@{commit}"
