"""The YAML of other tools, which accept or once wrote more than YAML allows."""

import re
from typing import Any

from openharness.model.findings import Refusal, refusal
from openharness.model.yaml_read import read_yaml

MAX_LENGTH = 256 * 1024


def read_fields(text: str, path: str) -> dict[str, Any]:
    """Where the whole is invalid, each key is read alone, so that one bad value costs no other."""
    if len(text) > MAX_LENGTH:
        raise refusal("file-too-large", path, limit=f"{MAX_LENGTH // 1024} KiB of YAML")
    if re.search(r"(?m)^<{7}(?: |$)", text):
        # Two statuses or two ids: choosing one would be a guess.
        raise refusal("import-conflict", path)
    try:
        data = read_yaml(text, path)["data"]
    except Refusal:
        data = {}
        # Tabs, no-break spaces and a fence come with text that was pasted.
        tidied = re.sub(r"(?m)^```.*", "", text).expandtabs(2).replace("\xa0", " ")
        for entry in re.split(r"\n(?=\w+ *:)", tidied):
            data |= _entry(entry, path)
    return {key.lower(): value for key, value in data.items()}


def _entry(entry: str, path: str) -> dict[str, Any]:
    try:
        return read_yaml(entry, path)["data"]
    except Refusal:
        # Such as `assignee: @ann` or `title: Fix: the parser`, whose writer meant the text as typed.
        key, _, value = (part.strip() for part in entry.partition(":"))
        if value.startswith("- "):
            return {key: [line.strip().removeprefix("- ").strip("'\"") for line in value.splitlines()]}
        if value.startswith("[") and value.endswith("]"):
            return {key: [item.strip(" '\"") for item in value[1:-1].split(",")]}
        return {key: value}
