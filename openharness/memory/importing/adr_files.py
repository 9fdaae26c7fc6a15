"""Finds the files that may be architecture decision records."""

import posixpath
import re
from collections.abc import Iterator

from openharness.memory.importing import backlog
from openharness.memory.importing.record import text_of
from openharness.memory.importing.source import MAX_DEPTH, Source
from openharness.memory.importing.survey import adr_folders
from openharness.model.findings import Refusal, as_warning
from openharness.model.yaml_read import as_list

_MARKDOWN = (".md", ".mdx", ".markdown")
_OTHER_PROSE = (".adoc", ".asciidoc", ".rst", ".txt", ".org")
_CONTENTS = re.compile(r"readme|_?index|toc|summary", re.IGNORECASE)
_TEMPLATE = re.compile(r"[\W\d_x]*(?:m?adr)?[\W\d_x]*(?:template|plantilla)s?(?:[-_](?:bare|minimal))*", re.IGNORECASE)


def adr_files(source: Source) -> dict[str, str]:
    """Returns each file's name without its ending, by its path."""
    backlogs = {f"{home}/decisions" for home in backlog.homes(source)}
    folders = [folder for folder in (*_configured(source), *adr_folders(source)) if folder not in backlogs]
    return dict(pair for folder in dict.fromkeys(folders) for pair in _files(source, folder, MAX_DEPTH))


def _configured(source: Source) -> Iterator[str]:
    """The folders that adr-tools and log4brains were told to use."""
    names, typed = source.files(""), []
    if ".adr-dir" in names:
        try:
            typed.append(source.text(".adr-dir").strip())
        except Refusal as refused:
            source.findings += map(as_warning, refused.findings)
    project = source.settings(".log4brains.yml").get("project") if ".log4brains.yml" in names else None
    if isinstance(project, dict):
        parts = (project, *as_list(project.get("packages")))
        typed += [text_of(part.get("adrFolder")) for part in parts if isinstance(part, dict)]
    for folder in filter(None, typed):
        path = posixpath.normpath(folder.replace("\\", "/"))
        if path == ".":
            yield ""
        elif source.files(path) or source.folders(path):
            yield path
        else:
            source.skip(path.lstrip("/"), "the settings name it as a folder of ADRs, but it is not in the repository")


def _files(source: Source, folder: str, depth: int) -> Iterator[tuple[str, str]]:
    for file in source.files(folder):
        path, (name, ending) = posixpath.join(folder, file), posixpath.splitext(file)
        if _CONTENTS.fullmatch(name):
            # A record with pictures may have a numbered folder to itself.
            is_record = depth < MAX_DEPTH and re.match(r"(?i)(?:adr\W?)?\d{3,}\W", posixpath.basename(folder))
            name = posixpath.basename(folder) if is_record else ""
        if not name or name.startswith(".") or _TEMPLATE.fullmatch(name):
            continue
        if ending.lower() in _MARKDOWN:
            yield path, name
        elif ending.lower() in _OTHER_PROSE:
            source.skip(path, "it is not Markdown")
    for name in source.folders(folder) if depth else ():
        if not _TEMPLATE.fullmatch(name) and name not in ("node_modules", "task-packages"):
            yield from _files(source, posixpath.join(folder, name), depth - 1)
