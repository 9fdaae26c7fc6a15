"""A task package: the files of one folder, parsed when first needed."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from openharness.model.checks import QUALITATIVE, Check
from openharness.model.documents import Document, parse_document
from openharness.model.evidence_file import EvidenceFile, parse_evidence
from openharness.model.findings import Finding, Refusal, finding
from openharness.model.history import BINDING_DOCUMENTS, Progress
from openharness.model.info import Info, parse_info
from openharness.model.layout import EVIDENCE, INFO, REQUIREMENTS, VERIFICATION, Location, shell_word
from openharness.model.memo import Memo
from openharness.model.receipt import Entry, Receipt
from openharness.model.text import decode
from openharness.model.yaml_read import YamlText

if TYPE_CHECKING:
    from openharness.model.decisions import Decision
    from openharness.model.requirements import Requirement

# A file that could not be read stands as the finding that says why, so it troubles only those who need it.
Files = Mapping[str, bytes | Finding]


class Package:
    def __init__(self, location: Location, files: Files, memo: Memo, info: Info | None = None) -> None:
        self.location, self.files, self.memo = location, files, memo
        self.info = info or Info(self.yaml["data"])

    @cached_property
    def yaml(self) -> YamlText:
        content = self.content(INFO) or b""
        return self.memo.recall(INFO, content, lambda: parse_info(content, self.path(INFO)))

    @property
    def progress(self) -> Progress:
        return self.info.progress

    @property
    def handle(self) -> str:
        return self.location.handle(self.info.id)

    def path(self, name: str) -> str:
        return self.location.path(name)

    def content(self, name: str) -> bytes | None:
        content = self.files.get(name)
        if isinstance(content, Finding):
            raise Refusal([content])
        return content

    def document(self, name: str) -> Document | None:
        if (content := self.content(name)) is None:
            return None
        return self.memo.recall(name, content, lambda: parse_document(name, content, self.path(name)))

    @property
    def requirements(self) -> list[Requirement]:
        document = self.document(REQUIREMENTS)
        return document["requirements"] if document else []

    @property
    def checks(self) -> list[Check]:
        document = self.document(VERIFICATION)
        return document["checks"] if document else []

    @property
    def decisions(self) -> list[Decision]:
        """Those of the design documents, by their ids."""
        from openharness.model.decisions import NUMBERED_DOCUMENTS, Decision, with_ids

        return with_ids(Decision._make(each) for name in NUMBERED_DOCUMENTS for each in self._decisions_in(name))

    def _decisions_in(self, name: str) -> list[Decision]:
        def read() -> list[Decision]:
            from openharness.model.decision_reader import read_decisions
            from openharness.model.markdown import read_blocks

            blocks = read_blocks(decode(content, self.path(name)), self.path(name))
            return [decision for decision, _blocks in read_decisions(name, blocks)]

        content = self.content(name) or b""
        return self.memo.recall(f"decisions {name}", content, read) if content else []

    @property
    def covering(self) -> dict[str, list[str]]:
        """The ids of the checks of each requirement that has any."""
        covering: dict[str, list[str]] = {}
        for check in self.checks:
            for name in check["covers"]:
                covering.setdefault(name, []).append(check["id"])
        return covering

    @property
    def commands(self) -> list[Check]:
        return [check for check in self.checks if check["method"] != QUALITATIVE]

    @property
    def evidence(self) -> EvidenceFile | None:
        if (content := self.content(EVIDENCE)) is None:
            return None
        return self.memo.recall(EVIDENCE, content, lambda: parse_evidence(content, self.path(EVIDENCE)))

    @property
    def receipt(self) -> Receipt | None:
        """The receipt of the latest run, if `evidence.md` is as the tool wrote it."""
        try:
            evidence = self.evidence if self.progress.run else None
        except Refusal:
            return None
        if not evidence or evidence["seal"] != self.progress.seals.get(EVIDENCE):
            return None
        receipt = evidence["receipt"]
        return receipt if receipt and receipt["task"] == self.info.id else None

    @property
    def footprint(self) -> dict[str, list[Entry]]:
        """Of the latest run."""
        return receipt["footprint"] if (receipt := self.receipt) else {}

    @property
    def since(self) -> str | None:
        """The `--since` of the latest run, which holds for later ones too."""
        return receipt["run"]["since"] if (receipt := self.receipt) else None

    @property
    def plan(self) -> dict[str, str]:
        """What a run is evidence for: the sealed requirements, checks and type, and what was declared since."""
        progress = self.progress
        plan = progress.binding_seals | {"type": progress.task_type}
        if progress.links:
            plan["tests"] = "; ".join(f"{name}={', '.join(tests)}" for name, tests in sorted(progress.links.items()))
        if progress.endings:
            plan["promises"] = "; ".join(sorted(f"{each['how']} {each['id']}" for each in progress.endings.values()))
        if progress.is_existing:
            plan["existing"] = "true"
        return plan

    @property
    def is_as_sealed(self) -> bool:
        """Whether the requirements and checks on disk are those of the plan, with no edit that awaits `amend`."""
        try:
            documents = {name: self.document(name) for name in BINDING_DOCUMENTS}
        except Refusal:
            return False
        return all(not each or each["seal"] == self.progress.seals.get(name) for name, each in documents.items())

    def finding(self, code: str, name: str, line: int | None = None, **values: object) -> Finding:
        return finding(code, self.path(name), line, task=self.handle, folder=shell_word(self.location.folder), **values)
