"""`.harness/installed.json`: what `init` has put into the project. It is committed, so every clone can tell a local
edit from an earlier release's text."""

import json
import os
import re
from typing import Any

from openharness import __version__
from openharness.agents.shared_file import SharedFiles
from openharness.agents.skill import LEDGER
from openharness.model.findings import Finding, finding, refusal
from openharness.model.json_text import json_text

FORMAT = 1


def _is_made_of(value: Any, *kinds: type) -> bool:
    if not isinstance(value, kinds[0]):
        return False
    inside: Any = value.values() if isinstance(value, dict) else value
    return len(kinds) == 1 or all(_is_made_of(item, *kinds[1:]) for item in inside)


class Ledger:
    def __init__(self, files: SharedFiles) -> None:
        self.file, self._style = files.open(LEDGER), files.json_style
        try:
            data = json.loads(self.file.text.strip() or "{}")
        except (ValueError, RecursionError) as error:
            raise refusal("ledger-invalid", self.file.shown, cause=error) from None
        if isinstance(data, dict) and isinstance(found := data.get("format"), int) and found > FORMAT:
            raise refusal("format-newer", self.file.shown, found=found, known=FORMAT)
        if not (
            isinstance(data, dict)
            and _is_made_of([data.get("agents", []), data.get("created", [])], list, list, str)
            and _is_made_of(data.get("pieces", {}), dict, dict, dict, str)
        ):
            raise refusal("ledger-invalid", self.file.shown, cause="it is not laid out as `init` writes it")
        self.agents: list[str] = data.get("agents", [])
        self.language: str | None = data.get("language")
        # A fingerprint for each group, path and key.
        self.pieces: dict[str, dict[str, dict[str, str]]] = data.get("pieces", {})
        # Files, folders (`name/`) and JSON containers (`file#key`; `file#` at the top) that `init` made.
        self.created: set[str] = set(data.get("created", []))
        self.release = str(data.get("release", __version__))  # The one that last changed anything.
        self._as_read = self._text()

    @property
    def init_command(self) -> str:
        """What puts back all of the wiring."""
        return " --agent ".join(["openharness init", *self.agents])

    def newer_release(self) -> list[Finding]:
        """A colleague's older release must not turn the committed wiring back."""
        theirs, ours = ([int(n) for n in re.findall(r"\d{1,9}", text)[:3]] for text in (self.release, __version__))
        return [finding("wiring-newer", self.file.shown, found=self.release, version=__version__)] * (theirs > ours)

    def _text(self) -> str:
        groups = {name: {path: keys for path, keys in paths.items() if keys} for name, paths in self.pieces.items()}
        pieces = {name: paths for name, paths in groups.items() if paths}
        if not pieces and not self.agents:
            return ""
        data = {"format": FORMAT, "agents": self.agents, "language": self.language, "created": sorted(self.created)}
        in_order = json.loads(json.dumps(data | {"release": self.release, "pieces": pieces}, sort_keys=True))
        return json_text(in_order, self._style) + "\n"

    def save(self) -> None:
        """An empty ledger is no file."""
        if self._text() == self._as_read:
            return
        self.release = self.release if self.newer_release() else __version__
        self.file.text = self._as_read = self._text()
        if self.file.text:
            self.file.save()
        else:
            os.remove(self.file.location)
