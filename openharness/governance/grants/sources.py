"""Reads one source for the evidence tool: a plain file inside the root, reached through no link, and no credential."""

import os
import posixpath
import re
import stat
from fnmatch import fnmatchcase

from openharness.model.layout import LOCAL
from openharness.model.text import MIB

MAX_BYTES, MAX_NAME_LENGTH = 16 * MIB, 1000
_STORES = ("json", "yaml", "yml", "toml", "ini", "txt", "xml", "csv", "properties", "conf", "cfg")
# Matched against each part of a path, in lower case.
_PRIVATE = (
    ".git", ".ssh", ".aws", ".azure", ".gnupg", ".kube", ".docker", ".gcloud", ".secrets", "secrets", "credentials",
    ".env", ".env[._-]*", "*.env", ".envrc", ".dev.vars", "[._]netrc", ".npmrc", ".pypirc", ".pgpass", ".htpasswd",
    ".git-credentials", ".vault-token", ".s3cfg", ".boto", ".my.cnf", "kubeconfig", "auth.json", "token.json",
    "id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*", "service[-_]account*.json", "cookies.txt", "cookies.sqlite",
    *(f"*.{end}" for end in ("pem", "key", "p8", "p12", "pfx", "ppk", "jks", "keystore", "kdbx", "tfvars", "tfstate*")),
    *(f"*{word}*.{end}" for word in ("secret", "credential", "password") for end in _STORES),
)  # fmt: skip


class Denied(Exception):
    """Its text says why."""


def source_path(root: str, typed: str) -> str:
    """From the top level. Judged by its spelling alone, before the disk is touched."""
    text = typed.strip().replace("\\", "/")
    if not text or len(text) > MAX_NAME_LENGTH or re.search("[\0-\x1f\ud800-\udfff]", text):
        raise Denied("a source is not the name of a file")
    if text.startswith(("/", "~/")) or ":" in text or ".." in text.split("/"):
        raise Denied(f"{text} is not a path inside the root; addresses, absolute paths and `..` are refused")
    path = root + posixpath.normpath(text)
    parts = [part.lower().rstrip(". ") for part in path.split("/")]
    if f"/{LOCAL}/" in f"/{'/'.join(parts)}/" or any(fnmatchcase(part, name) for part in parts for name in _PRIVATE):
        raise Denied(f"{path} may hold credentials, which no grant covers")
    return path


def read_source(top: str, path: str) -> bytes:
    location = os.path.normpath(os.path.join(top, path))
    try:
        _require_direct(top, path, location)
        # Without waiting, in case it is a pipe.
        flags = sum(getattr(os, name, 0) for name in ("O_RDONLY", "O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
        with open(location, "rb", opener=lambda name, _flags: os.open(name, flags)) as file:
            status = os.fstat(file.fileno())
            _require_direct(top, path, location)
            if not stat.S_ISREG(status.st_mode) or not os.path.samestat(status, os.lstat(location)):
                raise Denied(f"{path} is not a plain file")
            if status.st_nlink > 1:
                raise Denied(f"{path} is a hard link, and may be a file from outside the root")
            if status.st_size > MAX_BYTES or len(content := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                raise Denied(f"{path} is larger than {MAX_BYTES // MIB} MiB")
    except OSError as error:
        raise Denied(f"{path} cannot be read: {error.strerror}") from None
    if re.search(rb"-----BEGIN [A-Z ]{0,30}PRIVATE KEY", content):
        raise Denied(f"{path} holds a private key, which no grant covers")
    return content


def _require_direct(top: str, path: str, location: str) -> None:
    parts = path.split("/")
    is_linked = any(os.path.islink(os.path.join(top, *parts[: depth + 1])) for depth in range(len(parts)))
    # The second test is for Windows, whose junctions and short names are not links to Python.
    if is_linked or os.path.normcase(os.path.realpath(location)) != os.path.normcase(location):
        raise Denied(f"{path} is reached through a link")
