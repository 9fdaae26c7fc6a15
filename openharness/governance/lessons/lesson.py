"""A lesson as it is stored: its versions, and what was observed of them. Whether it is released is never stored."""

from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from openharness.model.findings import refusal
from openharness.model.names import comparable

PREFERENCE, METHOD = "preference", "method"
ENABLED, DISABLED, DELETED = "enabled", "disabled", "deleted"
MAX_TEXT, MAX_ITEMS = 300, 20
LISTS = ("when", "steps", "inputs", "outputs", "gates")


class Content(NamedTuple):
    text: str
    when: tuple[str, ...] = ()  # Words of the work that it is for.
    steps: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    gates: tuple[str, ...] = ()  # Checks that a task passes when it follows the method.

    @property
    def phrases(self) -> list[str]:
        return [self.text, *self.when, *self.steps, *self.inputs, *self.outputs, *self.gates]

    @property
    def is_card(self) -> bool:
        return bool(self.steps or self.inputs or self.outputs or self.gates)

    def says_the_same(self, other: "Content") -> bool:
        """Letter case, spacing and a full stop make no difference."""

        def plain(content: Content) -> list[list[str]]:
            parts = ([content.text], sorted(content.when), *content[2:])
            return [["".join(comparable(each).split()).rstrip(".。") for each in part] for part in parts]

        return plain(self) == plain(other)

    def faults(self) -> Iterator[str]:
        if not all(self.phrases):
            yield "has an empty text"
        if max(map(len, self.phrases)) > MAX_TEXT:
            yield f"has a text of over {MAX_TEXT} characters"
        if max(map(len, self[1:])) > MAX_ITEMS:
            yield f"has a list of over {MAX_ITEMS} items"


class Observation(NamedTuple):
    task: str
    version: int
    on: date
    against: bool


class Lesson(NamedTuple):
    name: str
    kind: str
    path: str
    status: str
    versions: list[Content]
    withdrawn: set[int]
    observations: list[Observation]


def from_data(data: dict[str, Any], name: str, kind: str, path: str) -> Lesson:
    def invalid(cause: str) -> Exception:
        return refusal("lesson-invalid", path, cause=cause, name=name)

    if (found := str(data.get("format", "1"))) != "1":
        raise refusal("format-newer", path, found=found[:20], known=1)
    if (status := str(data.get("status", ENABLED)).lower()) not in (ENABLED, DISABLED, DELETED):
        raise invalid("has a `status` that is not enabled, disabled or deleted")
    stored, seen = data.get("versions"), data.get("observations", [])
    if not stored or not all(
        isinstance(part, list) and all(isinstance(each, dict) for each in part) for part in (stored, seen)
    ):
        raise invalid("needs lists of `versions` and `observations`")
    versions = []
    for number, each in enumerate(stored, 1):
        parts = [[each.get("text")], *(each.get(key, []) for key in LISTS)]
        if not all(isinstance(part, list) and all(isinstance(item, str) for item in part) for part in parts):
            raise invalid(f"needs a `text`, and lists of text, in version {number}")
        versions.append(content := Content(parts[0][0], *map(tuple, parts[1:])))
        if fault := next(content.faults(), None):
            raise invalid(f"{fault} in version {number}")
    try:
        observations = [
            Observation(
                str(each["task"]), int(each["version"]), date.fromisoformat(each["date"]), _is_set(each, "against")
            )
            for each in seen
        ]
    except (KeyError, TypeError, ValueError):
        raise invalid("needs a `task`, a `version` and a `date` (YYYY-MM-DD) in each observation") from None
    if not all(1 <= each.version <= len(versions) for each in observations):
        raise invalid("has an observation of a version that it lacks")
    withdrawn = {number for number, each in enumerate(stored, 1) if _is_set(each, "withdrawn")}
    return Lesson(name, kind, path, status, versions, withdrawn, observations)


def _is_set(data: dict[str, Any], key: str) -> bool:
    return str(data.get(key, "false")).lower() not in ("false", "no")
