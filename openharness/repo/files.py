"""Reading files from disk, within the size limits and never through a symbolic link."""

import errno
import os
import stat
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from openharness.model.findings import Finding, Refusal, finding, refusal
from openharness.model.formatter_settings import SETTINGS
from openharness.model.layout import LOCAL, Location
from openharness.model.text import MIB, size_limit


def too_large(path: str) -> Finding:
    return finding("file-too-large", path, limit=f"{size_limit(path) // MIB} MiB")


def require_within_limits(location: Location, contents: Mapping[str, bytes]) -> None:
    """A package that was written too large could never be read again."""
    if oversized := [name for name, content in contents.items() if len(content) > size_limit(name)]:
        raise Refusal([too_large(location.path(oversized[0]))])


def read_file(top: str, path: str) -> bytes | Finding | None:
    location = f"{top}/{path}"
    try:
        status = os.lstat(location)
        if not stat.S_ISREG(status.st_mode):
            return finding("not-a-file", path)
        if status.st_size > size_limit(path):
            return too_large(path)
        with open(location, "rb", buffering=0) as file:
            return file.read()
    except FileNotFoundError, NotADirectoryError:
        return None
    except OSError as error:
        return finding("file-error", path, cause=error.strerror)


def reader_of(top: str | os.PathLike[str]) -> Callable[[str], bytes | None]:
    """Returns a function that gives a source file's content, or None if it has none that can be read."""

    def read(path: str) -> bytes | None:
        location = os.path.join(top, path)
        with suppress(OSError, ValueError):
            if os.path.isfile(location) and os.path.getsize(location) <= MIB:
                with open(location, "rb", buffering=0) as file:
                    return file.read()
        return None

    return read


def require_no_link(top: str, folder: str) -> None:
    """Git stores a linked folder as a link, so what lies behind one would never be committed or judged."""
    parts = folder.split("/")
    for depth in range(1, len(parts) + 1):
        if os.path.islink(os.path.join(top, *parts[:depth])):
            raise refusal("not-a-file", "/".join(parts[:depth]))


def local_folder(top: str, root: str, name: str = "") -> str:
    """A folder under `.harness/local/`, made on first use."""
    require_no_link(top, f"{root}{LOCAL}/{name}".rstrip("/"))
    local = os.path.join(top, root + LOCAL)
    os.makedirs(folder := os.path.join(local, name), exist_ok=True)
    if not os.path.lexists(ignore_file := os.path.join(local, ".gitignore")):
        write_file(ignore_file, b"*\n")
    # Formatters read only the `.gitignore` of the folder that they start in.
    for file_name, text in SETTINGS.values():
        if not os.path.lexists(settings := os.path.join(local, file_name)):
            write_file(settings, text.encode())
    return folder


def write_file(location: str, content: bytes, staging: str = "", mode: int | None = None) -> None:
    """Replaces a file in one step, with the mode that it had unless one is given.

    For a file that git sees, stage it in the local folder: a kill leaves the temporary file where it is.
    """
    temporary = os.path.join(staging or os.path.dirname(location), f"{os.urandom(8).hex()}.tmp")
    if mode is None and os.path.isfile(location):
        mode = os.stat(location).st_mode
    try:
        with open(temporary, "xb") as file:
            if mode is not None:
                os.chmod(temporary, stat.S_IMODE(mode))
            file.write(content)
        os.replace(temporary, location)
    except BaseException as error:
        with suppress(OSError):
            os.remove(temporary)
        if not isinstance(error, OSError):
            raise
        if error.errno != errno.EXDEV or not staging:
            raise OSError(error.errno, error.strerror, location) from None
        write_file(location, content, mode=mode)  # The file's folder is a mount of its own.


def discard_bytecode(top: str | os.PathLike[str], paths: Iterable[str]) -> None:
    """Python trusts bytecode whose source has the same size and second, and would run the old code."""
    stems: dict[str, set[str]] = {}
    for folder, name in (os.path.split(path) for path in paths if path.endswith(".py")):
        stems.setdefault(os.path.join(top, folder, "__pycache__"), set()).add(name.removesuffix(".py"))
    for folder, names in stems.items():
        with suppress(FileNotFoundError, NotADirectoryError):
            for compiled in os.listdir(folder):
                if compiled.partition(".")[0] in names:
                    os.remove(os.path.join(folder, compiled))
