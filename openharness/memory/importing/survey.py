"""Where in a repository there are folders of decision records, and records that belong to a project inside it."""

import os
import re
from collections.abc import Iterator

from openharness.memory.importing import backlog
from openharness.memory.importing.source import Source

_MAX_DEPTH = 6
_OTHERS = {"node_modules", "vendor", "third_party", "site-packages", "fixtures", "testdata", "task-packages"}
_HOMES = (".kiro/specs", ".beads", ".specify", "openspec/changes", "openspec/specs", "backlog/tasks")
_ADR_FOLDER = re.compile(
    r"(?:\d+[-_. ]*)?(?:adrs?|madr|(?:(?:arch\w*|design|tech\w*)[-_ ])?decisions?(?:[-_ ]?(?:records?|log))?"
    r"|decisiones|decis[oõ]es|decisioni|décisions|entscheidungen)",
    re.IGNORECASE,
)


def _walk(source: Source) -> Iterator[str]:
    """The folders that are the project's own, each before those inside it."""
    for top, folders, files in os.walk(source.top):
        path = os.path.relpath(top, source.top).replace(os.sep, "/")
        if path != "." and (".git" in (*folders, *files) or "pyvenv.cfg" in files):
            folders.clear()
            continue
        yield "" if path == "." else path
        is_deep = path.count("/") + 1 >= _MAX_DEPTH
        folders[:] = [] if is_deep else sorted(name for name in folders if name[0] != "." and name not in _OTHERS)


def adr_folders(source: Source) -> Iterator[str]:
    """Those that are named so. The source itself may be one."""
    return (path for path in _walk(source) if _ADR_FOLDER.fullmatch(os.path.basename(path or source.top)))


def skip_inner_projects(source: Source) -> None:
    own = {f"{home}/tasks" for home in backlog.homes(source)}
    for path in filter(None, _walk(source)):
        homes = (home for home in _HOMES if f"{path}/{home}" not in own)
        if home := next((home for home in homes if os.path.isdir(f"{source.top}/{path}/{home}")), None):
            source.skip(path, f"it has a {home}/ of its own; import this folder too")
