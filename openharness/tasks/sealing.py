"""Takes a document's seal, and for a second sealing works out the text before and after."""

import os
from collections.abc import Iterable, Iterator

from openharness.model.history import Event
from openharness.model.layout import LOCAL, REQUIREMENTS, VERIFICATION
from openharness.model.package import Package
from openharness.repo.files import local_folder, read_file, write_file
from openharness.tasks.guards import require_no_secret_in_checks
from openharness.tasks.workspace import Workspace

MAX_DIFF_LINES, MAX_DIFF_LINE_LENGTH, MAX_COMPARED_BLOCKS = 60, 400, 2000
VERSIONS_SEARCHED = 100


def sealing(workspace: Workspace, package: Package, names: Iterable[str], *, with_diffs: bool = True) -> Event:
    """The part of an event that seals these documents as they are now."""
    seals, diffs = {}, {}
    for name in names:
        if document := package.document(name):
            if name == VERIFICATION and with_diffs:
                require_no_secret_in_checks(workspace, package)
            content, earlier = package.content(name) or b"", package.progress.seals.get(name)
            seals[name] = document["seal"]
            # A document may be amended before it is ever committed, and then only this copy knows what it said.
            write_file(
                os.path.join(local_folder(workspace.top, workspace.root, "sealed"), _copy_name(seals[name])), content
            )
            if with_diffs and earlier not in (None, seals[name]) and (diff := _diff(workspace, package, name)):
                diffs[name] = diff
            elif name == REQUIREMENTS and earlier is None and (diff := _dropped_since_new(package)):
                diffs[name] = workspace.masker.text(diff)
    event: Event = {"seals": seals} if seals else {}
    return event | {"diffs": diffs} if diffs else event


def _dropped_since_new(package: Package) -> str:
    """Returns, as a diff, the requirements that `new` was given and the document no longer has."""

    def words(text: str) -> str:
        return "".join(filter(str.isalnum, text.casefold()))

    given = package.info.history[0].get("requirements", {}) if package.info.history else {}
    now = {item["id"]: item["text"] for item in package.requirements}
    lines = []
    for name, text in given.items():
        # One that was moved, or that gained words, still asks what it asked.
        if not any(words(text) in words(each) for each in now.values()):
            lines += [f"- {name}: {text}", *([f"+ {name}: {now[name]}"] if name in now else [])]
    return "\n".join(line[:MAX_DIFF_LINE_LENGTH] for line in lines[:MAX_DIFF_LINES])


def _copy_name(seal: str) -> str:
    return "".join(filter(str.isalnum, seal)) + ".txt"


def _diff(workspace: Workspace, package: Package, name: str) -> str | None:
    from openharness.model.seals import seal

    texts = (content.decode(errors="replace") for content in _earlier_versions(workspace, package, name))
    if (before := next((text for text in texts if seal(text) == package.progress.seals[name]), None)) is None:
        return None
    changed = "\n".join(_changed_blocks(before, (package.content(name) or b"").decode()))
    lines = workspace.masker.text(changed).split("\n")
    more = [f"… and {len(lines) - MAX_DIFF_LINES} more lines"] if len(lines) > MAX_DIFF_LINES else []
    cut = (
        line if len(line) <= MAX_DIFF_LINE_LENGTH else f"{line[:MAX_DIFF_LINE_LENGTH]}…"
        for line in lines[:MAX_DIFF_LINES]
    )
    return "\n".join([*cut, *more])


def _changed_blocks(before: str, after: str) -> Iterator[str]:
    """Compares words, not lines, so that re-wrapping does not bury the edit."""
    from difflib import SequenceMatcher

    from openharness.model.seals import blocks

    old, new = blocks(before), blocks(after)
    old_keys, new_keys = [
        [key.replace(" ", "") if key[0] != "c" else key for key, _shown in side] for side in (old, new)
    ]
    matcher = SequenceMatcher(None, old_keys, new_keys, autojunk=len(new) > MAX_COMPARED_BLOCKS)
    last_heading = None
    for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if kind != "equal":
            heading = next((shown for key, shown in reversed(old[:old_start]) if key.startswith("#")), None)
            if heading != last_heading and old_end > old_start:
                yield f"  {(last_heading := heading)}"
            yield from (f"- {shown.removeprefix('- ')}" for _key, shown in old[old_start:old_end])
            yield from (f"+ {shown.removeprefix('- ')}" for _key, shown in new[new_start:new_end])


def _earlier_versions(workspace: Workspace, package: Package, name: str) -> Iterator[bytes]:
    copy = read_file(workspace.top, f"{workspace.root}{LOCAL}/sealed/{_copy_name(package.progress.seals[name])}")
    if isinstance(copy, bytes):
        yield copy
    if workspace.git.head:
        paths = [package.location._replace(archived=shelf).path(name) for shelf in (False, True)]
        commits = workspace.git.text(
            "rev-list", f"-n{VERSIONS_SEARCHED}", "HEAD", "--", *(f":(top,literal){path}" for path in paths)
        )
        versions = (workspace.commit(commit).read(path) for commit in commits.split() for path in paths)
        yield from (content for content in versions if isinstance(content, bytes))
