"""Reads a package's files into what the index keeps. A file that cannot be read costs only itself."""

import re
from contextlib import suppress
from functools import cached_property
from typing import Any

from openharness.memory.records import Record
from openharness.memory.text.index import Passage
from openharness.memory.text.passages import split_passages
from openharness.model.decision_reader import read_decisions
from openharness.model.decisions import Decision, with_ids
from openharness.model.evidence_file import salvage_notes
from openharness.model.findings import Finding, Refusal, noting
from openharness.model.info import Info
from openharness.model.layout import EVIDENCE, INFO, Location
from openharness.model.markdown import read_blocks
from openharness.model.memo import Memo
from openharness.model.notes import note_id, parse_note
from openharness.model.package import Files, Package
from openharness.model.receipt import Entry, own_changes
from openharness.model.sections import section_named
from openharness.model.text import decode, shortened
from openharness.model.yaml_read import as_list, read_yaml
from openharness.promises.entries import TaskEntry, entry_of

GOAL_BYTES = 400
_DATE = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)(?:[T ](\d\d:\d\d(?::\d\d)?))?")
_FILE_NAME = re.compile(r"(?<![\w./-])(?:[\w.-]+/)*[\w-]+(?:\.[\w-]+)*\.[A-Za-z]\w{0,9}(?![\w/])", re.ASCII)


class Reading:
    def __init__(self, location: Location, files: Files, info_name: str, memo: Memo) -> None:
        info = None if info_name == INFO else _first_generation(location.path(info_name), files[info_name])
        self.package = package = Package(location, files, memo, info)
        self.info = info = package.info
        self.problems: list[Finding] = []
        self.decisions: dict[int, Decision] = {}  # By the number of the passage.
        self.source_id = info.source_id
        self.passages = [Passage(info_name, 1, "Title", "", info.title)]
        if info.text("summary") not in ("", info.title):
            self.passages.append(Passage(info_name, 1, "Summary", "", info.text("summary")))
        self._read_history()
        for name in sorted(
            files.keys() - {info_name} - self._superseded_notes(), key=lambda name: ("requirements" not in name, name)
        ):
            with noting(self.problems):
                self._read_document(name)
        self.decisions = dict(zip(self.decisions, with_ids(self.decisions.values()), strict=True))
        # A name is mostly the title again, and would count twice.
        name = "" if self.source_id else location.name
        about = [info.id, self.source_id or "", name, *_texts(info.data.get("labels")), *self.changes]
        self.passages.append(Passage(info_name, 1, "Files and labels", "", " ".join(about)))

    def _superseded_notes(self) -> set[str]:
        """A fact that was replaced is no answer. `brief TASK --json` still has it."""
        names, replaced = [name for name in self.package.files if note_id(name)], set()
        for name in names:
            with suppress(Refusal):
                replaced.update(parse_note(name, self.package.content(name) or b"", name)["supersedes"])
        return {name for name in names if note_id(name) in replaced}

    def _read_history(self) -> None:
        outcome = self.info.progress.outcome
        for event in (event for event in self.info.history if event.get("reason")):
            text = f"{event.get('outcome', event['event']).capitalize()}: {event['reason']}"
            if outcome and event.get("outcome") == outcome:
                ending = f"{outcome.capitalize()}: {self.info.title}"
                self.decisions[len(self.passages)] = Decision(ending, event["reason"], [], text, INFO, 1)
            self.passages.append(Passage(INFO, 1, "History", "", text))

    def _read_document(self, name: str) -> None:
        content, path, info = self.package.content(name) or b"", self.package.path(name), self.info
        text = decode(content, path)
        if name == EVIDENCE and (info.progress.run or not (info.is_legacy or info.is_adopted or self.source_id)):
            if not (notes := salvage_notes(content, path)):
                return
            text = "## Notes" + "\n" * max(text.count("\n", 0, text.rfind(notes)), 1) + notes
        blocks = read_blocks(text, path)
        taken: set[int] = set()
        for decision, group in read_decisions(name, blocks):
            self.decisions[len(self.passages)] = decision
            self.passages.append(Passage(name, decision.line, "Decisions", "", decision.text))
            taken.update(map(id, group))
        self.passages += split_passages(name, [block for block in blocks if id(block) not in taken], section_named)

    @property
    def changes(self) -> dict[str, list[Entry]]:
        if receipt := self.package.receipt:
            return own_changes(receipt)
        listed = _texts(self.info.data.get("files"))
        if self.info.is_legacy and isinstance(evidence := self.info.data.get("evidence"), dict):
            listed += [path for kind in ("code", "tests") for path in _texts(evidence.get(kind))]
        paths = (path.replace("\\", "/").removeprefix("./") for path in listed)
        return {self.package.location.root + path.rstrip("/"): [None, None] for path in paths}

    @property
    def named_files(self) -> set[tuple[int, str]]:
        """The file names in each decision."""
        return {(at, name) for at, each in self.decisions.items() for name in _FILE_NAME.findall(each.text)}

    @property
    def links(self) -> list[tuple[str, str]]:
        """Each has a kind, and names a task, a promise or a decision."""
        progress = self.info.progress
        links = [(kind, name) for kind in ("supersedes", "related") for name in _texts(self.info.data.get(kind))]
        links += [("parent", progress.parent)] if progress.parent else []
        return links + [(each["how"], each["id"]) for each in progress.endings.values() if progress.is_verified]

    @cached_property
    def entry(self) -> TaskEntry | None:
        """Memory asks it for no area, which is all that the policy's tests would change."""
        with suppress(Refusal):  # `spec` says why.
            return entry_of(self.package, lambda _path: False)
        return None

    @property
    def promised_files(self) -> set[str]:
        requirements = self.entry["requirements"] if self.entry else []
        tests = {test[1] if test[1:] else test[0].partition("::")[0] for each in requirements for test in each["tests"]}
        return tests.union(*(each["code"] for each in requirements))

    def record(self, key: int) -> Record:
        info, progress, location = self.info, self.info.progress, self.package.location
        by_section = {passage.section: passage.text for passage in reversed(self.passages) if passage.text}
        goal = next(filter(None, map(by_section.get, ("Goal", "Summary", "Problem", "Requirements"))), info.title)
        return Record(
            key, location.name, location.archived, info.id, info.title, info.state, progress.outcome,
            progress.is_verified, progress.is_imported, self.source_id, self._moment(), shortened(goal, GOAL_BYTES),
        )  # fmt: skip

    def _moment(self) -> str:
        """Being imported, adopted, corrected or linked again does not make old work new."""
        history = self.info.history
        worked = [] if self.info.progress.is_imported else history[::-1]
        moments = [
            event["at"] for event in worked if event["event"] not in ("imported", "adopted", "corrected", "relinked")
        ]
        for text in [*moments, self.info.text("updated_at"), self.info.text("created_at")]:
            if found := _DATE.match(text):
                return f"{found[1]}-{found[2]:0>2}-{found[3]:0>2}T{found[4] or ''}"
        return ""


def _texts(value: Any) -> list[str]:
    return [item for item in as_list(value) if isinstance(item, str) and item]


def _first_generation(path: str, content: bytes | Finding) -> Info:
    """`STATUS.yaml` of the original tool, whose states are no longer in use."""
    if isinstance(content, Finding):
        raise Refusal([content])
    data = read_yaml(decode(content, path), path)["data"]
    name = path.split("/")[-2]
    fields = {key: data[key] for key in ("id", "title", "summary", "created_at", "updated_at") if key in data}
    info = Info({"id": name, "title": name, "status": "proposing"} | {key: str(text) for key, text in fields.items()})
    info.data["evidence"] = data.get("evidence")
    info.status = str(data.get("status", ""))
    return info
