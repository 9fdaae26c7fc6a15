"""Finds workflows and their scripts. Nothing here runs any."""

import os
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from openharness.model.findings import Finding, Refusal, finding, refusal
from openharness.model.front_matter import front_matter
from openharness.model.layout import shell_word
from openharness.model.names import comparable
from openharness.model.text import decode_resolved, listed, one_line
from openharness.model.workflow_layout import DESCRIPTION, SCRIPTS, WORKFLOWS
from openharness.model.yaml_read import read_yaml
from openharness.repo.files import read_file, require_no_link
from openharness.repo.root import Place
from openharness.rwp.installed import Source, built_in_packs, other_packs


class Workflow(NamedTuple):
    source: Source
    name: str
    description: str
    front_matter: dict[str, Any]
    path: str
    text: str
    scripts: list[str]

    @property
    def handle(self) -> str:
        """What to type as WORKFLOW."""
        return shell_word(self.source.name)

    def script(self, typed: str) -> str:
        """The absolute path of one of its scripts."""
        folder = f"{self.source.folder}/{SCRIPTS}"
        wanted = comparable(typed).removesuffix(".py") + ".py"
        if not (names := [name for name in self.scripts if comparable(name) == wanted]):
            raise refusal("script-unknown", folder, name=typed, known=listed(self.scripts) or "none", which=self.handle)
        return os.path.normpath(f"{self.source.base}/{folder}/{typed if typed in names else names[0]}")


def sources(place: Place, findings: list[Finding] | None = None) -> Iterator[Source]:
    """The project's own and then the packs. Of two with one name the first counts, so no pack displaces a workflow."""
    require_no_link(place.top, shelf := place.root + WORKFLOWS)
    names = sorted(entry.name for entry in _entries(f"{place.top}/{shelf}") if entry.is_dir())
    own = [Source(place.top, f"{shelf}/{name}") for name in names if not name.startswith((".", "__"))]
    yield from own
    taken = {comparable(source.name) for source in own if _is_filled(source)}
    for pack in chain(built_in_packs(), other_packs([] if findings is None else findings)):
        if comparable(pack.name) not in taken:
            taken.add(comparable(pack.name))
            yield pack


def list_workflows(place: Place) -> tuple[list[Workflow], list[Finding]]:
    workflows: list[Workflow] = []
    findings: list[Finding] = []
    for source in sources(place, findings):
        try:
            workflows += [load(source)] if _is_filled(source) else []
        except Refusal as refused:
            findings += refused.findings
        except OSError as error:
            findings.append(finding("file-error", source.folder, cause=error.strerror))
    return workflows, findings


def find_workflow(place: Place, typed: str) -> Workflow:
    """By its folder's name, or else by the name in its front matter."""
    if exact := next((source for source in sources(place) if source.name == typed and _is_filled(source)), None):
        return load(exact)
    workflows, findings = list_workflows(place)
    matches = [each for each in workflows if comparable(typed) in map(comparable, (each.name, each.source.name))]
    matches = [each for each in matches if not each.source.pack] or matches
    if len(matches) > 1:
        folders = listed([each.source.name for each in matches])
        raise refusal("workflow-ambiguous", place.root + WORKFLOWS, name=typed, folders=folders)
    if not matches:
        # The name may be in a file that could not be read.
        raise Refusal([finding("workflow-unknown", place.root + WORKFLOWS, name=typed), *findings])
    return matches[0]


def load(source: Source) -> Workflow:
    require_no_link(source.base, f"{source.folder}/{SCRIPTS}")
    path = f"{source.folder}/{_description_name(source) or DESCRIPTION}"
    if isinstance(content := read_file(source.base, path), Finding):
        raise Refusal([content])
    if content is None:
        raise refusal("workflow-invalid", path, cause="does not exist")
    if (yaml := front_matter(text := decode_resolved(content, path))) is None:
        raise refusal("workflow-invalid", path, cause="does not open with front matter between two `---` lines")
    fields = {key.lower(): value for key, value in read_yaml(yaml, path)["data"].items()}
    name, description = fields.get("name") or source.name, fields.get("description")
    for key, value in (("name", name), ("description", description)):
        if not isinstance(value, str) or not value.strip():
            raise refusal("workflow-invalid", path, cause=f"has no text for `{key}` in its front matter")
    return Workflow(source, one_line(name), one_line(str(description)), fields, path, text, _script_names(source))


def _is_filled(source: Source) -> bool:
    """Switching branches leaves the folder of a workflow behind if it holds bytecode."""
    try:
        return bool(_description_name(source) or _script_names(source))
    except OSError:
        return True  # `load` says what is wrong.


def _description_name(source: Source) -> str | None:
    names = (entry.name for entry in _entries(f"{source.base}/{source.folder}"))
    return max((name for name in names if name.lower() == DESCRIPTION), default=None)


def _script_names(source: Source) -> list[str]:
    files = (entry.name for entry in _entries(f"{source.base}/{source.folder}/{SCRIPTS}") if entry.is_file())
    return sorted(name for name in files if name.lower().endswith(".py") and not name.startswith("."))


def _entries(folder: str) -> Iterator[os.DirEntry[str]]:
    if os.path.isdir(folder):
        with os.scandir(folder) as entries:
            yield from entries
