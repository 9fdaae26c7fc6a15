"""Where this copy of OpenHarness was installed from, as the installer recorded it."""

import json
from importlib.metadata import distributions
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

DISTRIBUTION = "openharness-tasks"


class Origin(NamedTuple):
    url: str  # A git URL if `commit` is set; otherwise a folder or a wheel.
    commit: str | None
    revision: str | None  # The branch or tag that was asked for.
    is_editable: bool

    @property
    def path(self) -> str | None:
        """The source on this machine, if that is where it is."""
        parts = urlsplit(self.url)
        return url2pathname(parts.path) if parts.scheme == "file" else None


def origin() -> Origin | None:
    records = (each.read_text("direct_url.json") for each in distributions(name=DISTRIBUTION))
    if not (text := next(filter(None, records), None)):
        return None
    record = json.loads(text)
    vcs = record.get("vcs_info", {})
    is_editable = record.get("dir_info", {}).get("editable", False)
    return Origin(record["url"], vcs.get("commit_id"), vcs.get("requested_revision"), is_editable)
