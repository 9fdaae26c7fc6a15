"""What memory keeps of a package."""

from typing import NamedTuple

from openharness.model.layout import Layout, Location
from openharness.model.receipt import Entry

OUTCOMES = ("verified", "imported", "archived", "active", "superseded", "abandoned", "reverted")


class Touch(NamedTuple):
    """A task's change to a file. Another tool's record knows the path alone."""

    record: int
    path: str
    before: Entry
    after: Entry


class Record(NamedTuple):
    key: int
    name: str
    archived: bool
    id: str
    title: str
    status: str
    outcome: str | None
    verified: bool
    imported: bool
    source_id: str | None
    at: str  # When the work ended or last moved, in ISO form; empty if the package does not say.
    goal: str
    layout: Layout = Layout("")
    superseded_by: tuple[str, ...] = ()
    ended: tuple[str, ...] = ()  # Its promises that have ended, such as "R1 replaced by short-slugs".

    @property
    def location(self) -> Location:
        return self.layout.location(self.archived, self.name)

    @property
    def date(self) -> str:
        return self.at[:10]

    @property
    def stands(self) -> bool:
        return not self.outcome and not self.superseded_by

    @property
    def outcomes(self) -> list[str]:
        """Every one of `OUTCOMES` that applies, the most telling first."""
        applies = {
            self.outcome: True,
            "superseded": bool(self.superseded_by),
            "active": not self.archived,
            "verified": self.verified,
            "imported": self.imported,
            "archived": self.archived,
        }
        return [name for name, holds in applies.items() if name and holds]

    @property
    def label(self) -> str:
        first = self.outcomes[0]
        notes = {"superseded": f" by {', '.join(self.superseded_by)}", "active": f", {self.status}"}
        return ", ".join([first + notes.get(first, ""), *self.ended[:3]])
