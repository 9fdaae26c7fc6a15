"""`task-info.yaml`: who a package is and where it stands."""

from functools import cached_property
from typing import Any

from openharness.model.fields import Fields, read_fields
from openharness.model.findings import refusal
from openharness.model.history import Event, Progress
from openharness.model.states import ARCHIVED, FLOWS, STATES, state_named, task_type_named
from openharness.model.text import decode_resolved
from openharness.model.yaml_read import YamlText, as_list, read_yaml


def parse_info(content: bytes, path: str) -> YamlText:
    from openharness.model.validation import validate

    parsed = read_yaml(decode_resolved(content, path), path)
    validate(parsed["data"], "task-info", path)
    typed = _typed_type(parsed["data"])
    if typed and not task_type_named(typed):
        raise refusal("field-invalid", path, cause=f"task_type `{typed}` is not one of {', '.join(FLOWS)}")
    if not state_named(status := parsed["data"]["status"], "standard"):
        raise refusal("field-invalid", path, cause=f"status `{status}` is not one of {', '.join(STATES)}")
    return parsed


def _typed_type(data: dict[str, Any]) -> str:
    typed: str = data.get("collaboration", {}).get("task_type", "")
    # The original tool's template leaves `<mechanical|standard|structural>` for someone to fill in.
    return "" if typed.startswith("<") else typed


class Info:
    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data
        self.id: str = data["id"].strip()
        self.title: str = data["title"]
        self.history: list[Event] = data.get("history", [])
        self.declared_type = task_type_named(_typed_type(data)) or "standard"
        self.status = state_named(data["status"], self.declared_type) or state_named(data["status"], "standard") or ""
        self.progress = Progress(self.history, self.declared_type)

    @property
    def is_legacy(self) -> bool:
        """Whether the original tool wrote this package and it has not been adopted."""
        return not self.history

    @property
    def state(self) -> str:
        """Where the task really stands, whatever someone typed as its status."""
        return self.status if self.is_legacy else self.progress.state

    @property
    def is_adopted(self) -> bool:
        return bool(self.history) and self.history[0]["event"] == "adopted"

    @property
    def source_id(self) -> str | None:
        """The id that an imported record had in its own tool."""
        return next((event["source_id"] for event in self.history[:1] if event["event"] == "imported"), None)

    @property
    def supersedes(self) -> list[str]:
        return list(as_list(self.data.get("supersedes", [])))

    @property
    def has_parts(self) -> bool:
        """Whether any task was made a part of this one. It only saves looking for them."""
        return self.text("has_parts").lower() == "true"

    @cached_property
    def fields(self) -> Fields:
        return read_fields(self.data)

    @property
    def is_done(self) -> bool:
        """Verified, or finished under another tool, whose record can never be."""
        return self.progress.is_verified or (self.state == ARCHIVED and not self.progress.outcome)

    @property
    def is_stepwise(self) -> bool:
        """The original tool's way of asking for a human at each design."""
        return str(self.data.get("collaboration", {}).get("design_review_mode", "")).strip().lower() == "stepwise"

    def text(self, key: str) -> str:
        return str(self.data.get(key, ""))
