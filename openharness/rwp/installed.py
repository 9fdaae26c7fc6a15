"""Finds the workflows that are installed: the built-in packs, and those that entry points name. None is imported."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from openharness.model.findings import Finding, finding

ENTRY_POINTS = "openharness.packs"
_BUILT_IN = "openharness/packs/workflows"


class Source(NamedTuple):
    """A folder that should hold a workflow."""

    base: str
    folder: str  # From `base`, as messages name it.
    pack: str | None = None  # Its name, if it is installed and not the project's own.

    @property
    def name(self) -> str:
        return self.pack or self.folder.rpartition("/")[2]


def built_in_packs() -> list[Source]:
    base = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
    names = sorted(name for name in os.listdir(f"{base}/{_BUILT_IN}") if name[0].isalpha())
    return [Source(base, f"{_BUILT_IN}/{name}", name) for name in names]


def other_packs(findings: list[Finding]) -> Iterator[Source]:
    from importlib.metadata import entry_points
    from importlib.util import find_spec

    for point in sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name):
        package, *below = point.value.partition(":")[0].strip().split(".")
        # Finding a top-level package runs none of its code.
        spec = find_spec(package) if package.isidentifier() else None
        homes = map(os.path.realpath, (spec and spec.submodule_search_locations) or ())
        if home := next((home for home in homes if os.path.isdir(os.path.join(home, *below))), None):
            yield Source(os.path.dirname(home), "/".join([os.path.basename(home), *below]), point.name)
        else:
            findings.append(finding("pack-broken", name=point.name, target=point.value))
