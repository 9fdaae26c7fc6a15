"""A claim, and the file that holds all of them."""

import json
import time
from typing import NamedTuple

from openharness.model.names import comparable
from openharness.model.text import MIB, one_line
from openharness.team.surface import Surface

MAX_WORKER_LENGTH = 100


class Claim(NamedTuple):
    task: str
    name: str
    root: str
    worker: str
    worktree: str  # A digest, which tells worktrees apart and gives no path away.
    branch: str
    start: str  # `HEAD` when it was taken.
    allow: list[str]
    forbid: list[str]
    validation: list[str]
    next_gate: str
    ttl: float
    claimed_at: float
    renewed_at: float
    remote: str = ""  # Where it is kept, by this clone's name for it.

    @property
    def expires_at(self) -> float:
        return self.renewed_at + self.ttl

    @property
    def is_live(self) -> bool:
        return time.time() < self.expires_at

    @property
    def surface(self) -> Surface:
        return Surface(self.allow, self.forbid)

    def is_by(self, worker: str) -> bool:
        return comparable(self.worker) == comparable(one_line(worker)[:MAX_WORKER_LENGTH])

    def is_on(self, task: str, root: str) -> bool:
        return (self.task.lower(), self.root) == (task.lower(), root)


def write_table(claims: list[Claim]) -> bytes:
    records = [{key: value for key, value in claim._asdict().items() if key != "remote"} for claim in claims]
    return json.dumps({"format": 1, "claims": records}, indent=1).encode()


def read_table(content: bytes, remote: str) -> list[Claim]:
    if len(content) > 16 * MIB or (table := json.loads(content))["format"] != 1:
        raise ValueError("it is too large, or of a newer format")
    claims = [Claim(**fields)._replace(remote=remote) for fields in table["claims"]]
    if not all(map(_is_well_formed, claims)):
        raise ValueError("a claim has a value of the wrong type")
    return claims


def _is_well_formed(claim: Claim) -> bool:
    lists, numbers = (claim.allow, claim.forbid, claim.validation), (claim.ttl, claim.claimed_at, claim.renewed_at)
    return (
        all(isinstance(each, list) for each in lists)
        and all(isinstance(each, str) for each in (*claim[:7], claim.next_gate, *(i for each in lists for i in each)))
        and all(isinstance(each, int | float) and 0 <= each < 1e11 for each in numbers)
    )
