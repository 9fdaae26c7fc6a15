"""`assess.py`."""

from collections.abc import Mapping
from typing import Any

import click

from openharness.model.findings import finding, refusal
from openharness.model.text import MIB, decode
from openharness.model.yaml_read import as_list, read_yaml
from openharness.packs.job import Job
from openharness.packs.options import script
from openharness.packs.result import Listing, Result
from openharness.packs.table.numbers import is_blank

ESSENTIAL = ("rollback_available", "risk_isolatable", "human_verification_point")
SIGNALS = ("high_frequency", "rule_stability", "historical_samples_available", "measurable_outcome", *ESSENTIAL)
CLAIMS = ("benchmark_only", "staff_replacement_claim")
THRESHOLD = 5
_ELIGIBLE = "eligible_for_readonly_pilot"
_FLAGS = dict.fromkeys(("yes", "y", "true", "1", "x", "✓", "是", "有"), True)
_FLAGS |= dict.fromkeys(("no", "n", "false", "0", "否", "无"), False)


@script(tables=False)
@click.argument("file")
def command(job: Job, file: str) -> Result:
    """Decide whether some work is worth a read-only pilot. Any other verdict exits with 1.

    FILE is YAML or JSON. It says yes or no to the seven signals, at the top level or under `signals`:

    \b
      high_frequency, rule_stability, historical_samples_available, measurable_outcome,
      rollback_available, risk_isolatable, human_verification_point

    Five must hold, among them the last three. `baseline` and `evidence` must each name a reference.
    `benchmark_only: yes` or `staff_replacement_claim: yes` blocks.
    """
    source = job.source(file, MIB)
    with open(source.location, "rb") as content:
        fields = _flat(read_yaml(decode(content.read(), source.path), source.path)["data"])
    answers = {name: _answer(fields, name, source.path) for name in (*SIGNALS, *CLAIMS)}
    references = {name: _references(fields, name) for name in ("baseline", "evidence")}
    known = {*answers, "name", "title", "project", "description", "notes"}
    strays = [name for name in fields if name not in known and not name.startswith(tuple(references))]
    met = sum(bool(answers[name]) for name in SIGNALS)
    blockers = [f"{name} is not shown" for name in ESSENTIAL if not answers[name]] + [
        name for name in CLAIMS if answers[name]
    ]
    gaps = [f"fewer than {THRESHOLD} signals hold"] * (met < THRESHOLD)
    gaps += [f"no {name} is named" for name, named in references.items() if not named]
    verdict = "blocked" if blockers else "needs_more_evidence" if gaps else _ELIGIBLE
    cause, fix = f"is {verdict}: {'; '.join(blockers + gaps)}", "supply what is missing, or drop the project"
    findings = [] if verdict == _ELIGIBLE else [finding("pack-input", source.path, cause=cause, fix=fix)]
    if strays:
        cause = f"has keys that were not used: {', '.join(strays)}"
        job.caution(source.path, cause=cause, fix="see `--help` for their spelling")
    signals = {name: answers[name] for name in SIGNALS}
    return Result(
        "Project value",
        f"{verdict}: {met} of {len(SIGNALS)} signals.",
        {
            "verdict": verdict,
            "signals": signals,
            "signals_met": met,
            "threshold": THRESHOLD,
            "blockers": blockers,
            "gaps": gaps,
            **references,
        },
        [
            Listing(
                "Signals",
                ["Signal", "Holds", "Essential"],
                [[name, holds, name in ESSENTIAL] for name, holds in signals.items()],
            )
        ],
        formulas={_ELIGIBLE: f"{THRESHOLD} signals or more, no blocker, a baseline and evidence"},
        assumptions=["The answers are the author's. References are recorded, and not opened."],
        unknowns=[f"{name}, which counts as not shown." for name, holds in signals.items() if holds is None],
        findings=findings,
    )


def _flat(data: Mapping[str, Any]) -> dict[str, Any]:
    fields = {"_".join(key.lower().replace("-", " ").split()): value for key, value in data.items()}
    match signals := fields.pop("signals", None):
        case dict():
            return fields | _flat(signals)
        case list():
            return fields | _flat(dict.fromkeys(map(str, signals), "yes"))
    return fields


def _answer(fields: Mapping[str, Any], name: str, path: str) -> bool | None:
    if (answer := _FLAGS.get((text := str(fields.get(name, ""))).lower())) is None and not is_blank(text):
        raise refusal("pack-input", path, cause=f'says "{text}" for {name}', fix="write yes or no")
    return answer


def _references(fields: Mapping[str, Any], name: str) -> list[object]:
    values = (fields.get(name + ending, []) for ending in ("", "_ref", "_refs"))
    named = (each for value in values for each in as_list(value))
    return [each for each in named if each and not is_blank(str(each)) and str(each).lower() not in _FLAGS]
