"""How a task's parent and parts are shown."""

from collections.abc import Iterator

from openharness.cli.report import Report
from openharness.gates.parts import BEGUN, MET, OPEN, Coverage
from openharness.model.package import Package
from openharness.model.text import listed
from openharness.tasks.parts import Family, family_of
from openharness.tasks.workspace import Workspace


def with_family(workspace: Workspace, package: Package, report: Report) -> Report:
    family, task = family_of(workspace, package), report.data["task_package"]
    data = {**report.data, "task_package": task | family_data(package, family) if isinstance(task, dict) else task}
    said = {item.message for item in report.findings}
    differences = [item for item in family.differences if item.message not in said]
    lines = [*report.lines, *family_lines(package, family), *_parents_progress(workspace, package, family)]
    return report._replace(lines=lines, data=data, findings=[*report.findings, *differences])


def _parents_progress(workspace: Workspace, package: Package, family: Family) -> Iterator[str]:
    parent = family.parent
    if parent and package.progress.is_verified and not parent.location.archived:
        above = family_of(workspace, parent)
        yield f"{parent.location.name}: {progress_text(above)}"
        if above.met == len(above.rows):
            yield f"Once this is committed, close it: openharness task-package advance {parent.handle} --to archived"


def family_data(package: Package, family: Family) -> dict[str, object]:
    data: dict[str, object] = {}
    if parent := family.parent:
        data["parent"] = {
            "id": parent.info.id, "name": parent.location.name, "path": parent.location.folder,
            "covers": package.progress.covers, "amendments": family.amendments,
        }  # fmt: skip
    if family.parts:
        data["parts"] = [
            {"id": part.info.id, "name": part.location.name, "status": part.info.state, "covers": part.progress.covers}
            for part in family.parts
        ]
        data["progress"] = [
            {"id": row.id, "state": row.state, "parts": [part.location.name for part in row.parts]}
            for row in family.rows
        ]
    return data


def family_lines(package: Package, family: Family) -> Iterator[str]:
    if parent := family.parent:
        covers = f" for {', '.join(package.progress.covers)}" if package.progress.covers else ""
        ending = (
            ", which was abandoned" if parent.progress.outcome else f", whose design is in {parent.location.folder}"
        )
        yield f"Part of {parent.location.name}{covers}{ending}"
        yield from (f"  Its design was amended: {reason}" for reason in family.amendments)
    if family.parts:
        yield f"Parts have met {family.met} of {len(family.rows)} requirements:"
        yield from (f"  {row.id} {_row_text(row)}" for row in family.rows)


def _row_text(row: Coverage) -> str:
    parts = [f"{part.location.name} ({part.info.state})" for part in row.parts]
    parts += [f"{part.location.name} (for its earlier words)" for part in row.outdated if not row.parts]
    return f"{row.state}: {', '.join(parts) or 'no part yet'}"


def family_text(package: Package, family: Family) -> str:
    words = [f"parts {progress_text(family)}"] if family.parts else []
    if family.parent:
        words.append(" ".join(filter(None, [",".join(package.progress.covers), "of", family.parent.location.name])))
    if family.differences or family.amendments:
        words.append("which was amended")
    return ", ".join(words)


def progress_text(family: Family) -> str:
    """Returns a parent's requirements by their state, on one line."""
    groups = {state: [row.id for row in family.rows if row.state == state] for state in (MET, BEGUN, OPEN)}
    states = "; ".join(f"{listed(names, 4)} {state}" for state, names in groups.items() if names)
    return f"{family.met}/{len(family.rows)} ({states})"
