"""The `scan` group."""

import os
from collections import Counter

import click

from openharness.cli.report import Report
from openharness.cli.session import Session, json_option
from openharness.cli.terminal import table
from openharness.governance.scans.tiers import PROFILES
from openharness.model.findings import finding
from openharness.model.layout import shell_word
from openharness.model.memo import Memo
from openharness.model.text import counted
from openharness.repo.root import place_or_folder


@click.group("scan")
def group() -> None:
    """Static scans of skills, tool lists and files. Nothing is run."""


def _absolute(session: Session, path: str) -> str:
    return os.path.realpath(os.path.join(session.start, path))


@group.command()
@click.argument("path", type=click.Path())
@json_option
@click.pass_obj
def skill(session: Session, path: str) -> Report:
    """Rate the risk of a skill, or of each in a folder. High risk exits 1."""
    from openharness.governance.scans.signs import HIGH, RISKS
    from openharness.governance.scans.skills import scan_skills
    from openharness.governance.scans.tree import shown

    start = _absolute(session, ".")
    skills = sorted(scan_skills(_absolute(session, path)), key=lambda each: -RISKS.index(each.risk))
    findings, rows, groups = [], [], dict[str, dict[str, list[str]]]()
    for each in skills:
        hits = [{"path": shown(file, start), **hit._asdict()} for file, hit in each.hits]
        for hit in hits:
            code = "skill-high-risk" if hit["risk"] == HIGH else "skill-medium-risk"
            findings.append(finding(code, hit["path"], hit["line"], reason=hit["reason"]))
        findings += [
            finding("skill-unhealthy", shown(file, start), line, reason=why) for file, line, why in each.problems
        ]
        name = os.path.basename(each.folder) if each.is_skill else "(other files)"
        health = "broken" if each.problems else "healthy"
        rows.append(
            {"name": name, "path": shown(each.folder, start), "risk": each.risk, "health": health, "hits": hits}
        )
        groups.setdefault(each.risk, {}).setdefault(health, []).append(name)
    listed = [(risk, health, ", ".join(names)) for risk, by in groups.items() for health, names in sorted(by.items())]
    lines = [f"Risk: {skills[0].risk}", *(f"  {line}" for line in table(listed))]
    findings.sort(key=lambda item: (item.severity, item.code))
    return Report(lines, {"risk": skills[0].risk, "skills": rows, "groups": groups}, findings)


@group.command()
@click.argument("manifest", type=click.Path())
@click.option("--profile", type=click.Choice(list(PROFILES), case_sensitive=False), default="read-only",
              show_default=True, metavar="NAME", help=f"One of {', '.join(PROFILES)}.")  # fmt: skip
@json_option
@click.pass_obj
def tools(session: Session, manifest: str, profile: str) -> Report:
    """Set a list of MCP tools against a capability profile."""
    from openharness.governance.scans.tools import LEARNING_ONLY, simulate

    result = simulate(_absolute(session, manifest), manifest, profile)
    denials = [("the manifest", reason) for reason in result.denials]
    denials += [(tool.name, reason) for tool in result.tools for reason in tool.denials]
    findings = [finding("tool-denied", manifest, tool=tool, reason=reason) for tool, reason in dict.fromkeys(denials)]
    findings += [finding("profile-learning-only", manifest, profile=profile)] * (result.decision == LEARNING_ONLY)
    rows = [(tool.name, tool.tier or "unknown", "denied" if tool.denials else "fits") for tool in result.tools]
    data = {"decision": result.decision, "profile": profile, "tools": [tool._asdict() for tool in result.tools]}
    return Report([f"{profile}: {result.decision}", *(f"  {line}" for line in table(rows))], data, findings)


@group.command()
@click.argument("paths", nargs=-1, type=click.Path())
@click.option("--staged", is_flag=True, help="Scan the staged content of the files that the next commit changes.")
@json_option
@click.pass_obj
def secrets(session: Session, paths: tuple[str, ...], staged: bool) -> Report:
    """Find credentials, raw exports and local paths in the files that git would commit, or in PATHS."""
    from openharness.governance.scans.secrets import scan_files, scan_staged

    if staged and paths:
        raise click.UsageError("give PATHS or --staged, not both")
    with session.workspace(place_or_folder(session.start), Memo()) as workspace:
        places = [_absolute(session, path) for path in paths] or [workspace.top]
        files, allowed, findings = scan_staged(workspace) if staged else scan_files(workspace, places)
    counts = Counter(item.code for item in findings if item.severity == "error")
    said = f"{counted(files, 'file')} scanned, {counted(counts.total(), 'alarm')}"
    said += f", {allowed} allowed." if allowed else "."
    return Report([said], {"files": files, "allowed": allowed, "counts": counts}, findings)


@group.command()
@click.argument("place", metavar="FILE[:LINE]")
@click.option("--reason", required=True, help="Why this is nothing private.")
@json_option
@click.pass_obj
def allow(session: Session, place: str, reason: str) -> Report:
    """Record an alarm of the hook or of `scan secrets` as false."""
    from openharness.governance.scans.allow import allow
    from openharness.model.sections import is_real_text

    if not is_real_text(reason):
        raise click.BadParameter("say why this is nothing private", param_hint="--reason")
    before, _, number = place.rpartition(":")
    path, line = (before, int(number)) if before and number.isdecimal() else (place, None)
    with session.workspace(place_or_folder(session.start), Memo()) as workspace:
        listing, count = allow(workspace, path, line, reason)
    lines = [f"{counted(count, 'false alarm')} recorded in {listing}."]
    return Report(lines, {"path": listing, "allowed": count}, next_step=f"git add {shell_word(':/' + listing)}")
