"""The fields of `task-info.yaml` that no gate seals: who has a task, and what it waits for."""

import re
from collections.abc import Mapping
from typing import Any

TEXT_FIELDS = ("line", "primary_worker", "priority", "attention", "next_action", "decision_gate")
LIST_FIELDS = ("trigger", "artifacts", "depends_on")
ATTENTION = ("active", "waiting", "monitoring", "parked")

# Only the fields that are set. A text field has text, and a list field a list of texts.
Fields = dict[str, Any]


def read_fields(data: Mapping[str, Any]) -> Fields:
    """People type these by hand too, so any shape is read as text."""
    fields: Fields = {key: _as_text(data[key]) for key in TEXT_FIELDS if key in data}
    if "attention" in fields:
        fields["attention"] = fields["attention"].lower()
    for key in (key for key in LIST_FIELDS if key in data):
        items = data[key] if isinstance(data[key], list) else split_list(str(data[key]))
        fields[key] = [text for item in items if item is not None and (text := str(item).strip())]
    return {key: value for key, value in fields.items() if value}


def _as_text(value: object) -> str:
    return " ".join((", ".join(map(str, value)) if isinstance(value, list) else str(value)).split())


def split_list(text: str) -> list[str]:
    # The comma of "Jan 5, 2027" separates nothing.
    return [item.strip() for item in re.split(r"[,，、;；](?! *\d{4} *(?:$|[,，、;；]))", text) if item.strip()]
