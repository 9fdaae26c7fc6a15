"""The edits that one command plans for a package. Nothing reaches the disk until all of them are known."""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from openharness.model.findings import Finding, refusal
from openharness.model.history import Event
from openharness.model.info import Info
from openharness.model.layout import EVIDENCE, INFO, Location
from openharness.model.package import Package
from openharness.model.states import ARCHIVED
from openharness.model.text import decode, encode_like, utc_stamp
from openharness.model.validation import FORMAT
from openharness.model.yaml_edit import YamlEditor
from openharness.repo import transaction
from openharness.repo.files import require_within_limits
from openharness.tasks.workspace import Workspace

if TYPE_CHECKING:
    from openharness.model.receipt import Receipt


class Draft:
    def __init__(self, workspace: Workspace, package: Package) -> None:
        self.workspace = workspace
        self.original = self.package = package
        self.events: list[Event] = []
        self.warnings: list[Finding] = []
        self._fields: dict[str, object] = {}
        self._written: dict[str, bytes] = {}

    def record(self, fields: Event) -> None:
        event: Event = {"at": utc_stamp(), "by": self.workspace.git.user}
        self.events.append(event | fields)
        self._refresh()

    def extend_event(self, fields: Event) -> None:
        """Adds to the last event what could be worked out only once it was recorded."""
        self.events[-1].update(fields)
        self._refresh()

    def set_field(self, key: str, value: object) -> None:
        """None takes the key out."""
        if value != self.original.info.data.get(key):
            self._fields[key] = value

    def write(self, name: str, text: str) -> None:
        self._written[name] = encode_like(text, self.original.content(name))
        self._refresh()

    def write_evidence(self, receipt: Receipt, outputs: Mapping[str, str], notes: str) -> None:
        """Renders `evidence.md` for the history as it now stands, and seals it in the last event."""
        from openharness.evidence.render import Report
        from openharness.evidence.wording import Wording

        workspace = self.workspace
        # Earlier output may hold what has since become known as a secret.
        outputs = {name: workspace.masker.output(text) for name, text in outputs.items()}
        report = Report(self.package, receipt, outputs, workspace.rules, Wording(workspace.policy.language))
        self.write(EVIDENCE, report.text(notes))
        if evidence := self.package.evidence:
            self.extend_event({"seals": self.events[-1].get("seals", {}) | {EVIDENCE: evidence["seal"]}})

    def update_evidence(self) -> None:
        """Shows the last event in `evidence.md`. A file that was tampered with is left for `verify`."""
        if (receipt := self.package.receipt) and (evidence := self.package.evidence):
            self.write_evidence(receipt, evidence["outputs"], evidence["notes"])

    def discard(self) -> None:
        self.events, self._written, self.package = [], {}, self.original

    def _refresh(self) -> None:
        original = self.original
        fields = {key: value for key, value in self._fields.items() if value is not None}
        data = original.info.data | fields | {"history": [*original.info.history, *self.events]}
        if self.events:
            progress = Info(data).progress
            data |= {"status": progress.state, "outcome": progress.outcome or ""}
        self.package = Package(original.location, {**original.files, **self._written}, original.memo, Info(data))

    def save(self) -> None:
        if not self.events and not self._fields:
            return
        original, progress = self.original, self.package.progress
        content = original.content(INFO)
        editor = YamlEditor(decode(content or b"", original.path(INFO)), original.yaml, original.path(INFO))
        editor.set("format", str(FORMAT), plain=True, before="id")
        editor.set("status", progress.state)
        if progress.outcome:
            editor.set("outcome", progress.outcome, before="history")
        else:
            editor.remove("outcome")
        for key, value in self._fields.items():
            editor.remove(key) if value is None else editor.set(key, value, before="history")
        editor.set("updated_at", time.strftime("%Y-%m-%d"), before="history")
        if self.events:
            editor.append("history", self.events)
        self._written[INFO] = encode_like(editor.text, content)
        require_within_limits(original.location, self._written)
        # The next command finds this file already parsed.
        original.memo.recall(INFO, self._written[INFO], lambda: editor.parsed)
        destination = self._destination()
        transaction.apply(self.workspace.top, original.location, destination, self._written)
        self.package = Package(destination, {**original.files, **self._written}, original.memo)

    def _destination(self) -> Location:
        source = self.original.location
        if (archived := self.package.progress.state == ARCHIVED) == source.archived:
            return source
        from openharness.model.names import comparable, folder_name

        taken = set(map(comparable, self.workspace.catalog.names(archived)[0]))
        for name in (source.name, f"{source.name}-{folder_name(self.package.info.id)}"):
            destination = source.layout.location(archived, name)
            if comparable(name) not in taken and not os.path.lexists(self.workspace.absolute(destination.folder)):
                return destination
        raise refusal("name-taken", destination.folder, task=destination.handle())


@contextmanager
def editing(workspace: Workspace, location: Location) -> Iterator[Draft]:
    """Reads a package under the lock and saves the draft, unless the block raises."""
    workspace.require_usable()
    with transaction.locked(workspace.top, workspace.root):
        draft = Draft(workspace, workspace.catalog.load(location))
        if draft.package.info.is_legacy:
            from openharness.tasks.adoption import adoption

            draft.record(adoption(workspace, draft.package))
        yield draft
        draft.save()
