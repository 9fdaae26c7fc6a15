"""Archives for the tests of `memory`: records written at once, and tasks taken through the real gates."""

import json

from project import ACTIVE, ARCHIVE, DETAILED, REQUIREMENTS


def record(repo, name, title, goal="", decisions="", date="2026-01-01", ending=None, **keys):
    """A finished record of another tool. `ending` is the reason for which it was abandoned."""
    history = [
        {"at": date, "by": "A", "event": "imported", "source": "x", "source_id": f"X-{name}", "state": "archived"}
    ]
    if ending:
        history.append({"at": date, "by": "A", "event": "abandoned", "outcome": "abandoned", "reason": ending})
    info = {"id": f"TASK-{name}", "title": title, "status": "archived", "updated_at": date, "history": history, **keys}
    repo.write(f"{ARCHIVE}/{name}/task-info.yaml", json.dumps(info, ensure_ascii=False))
    repo.write(f"{ARCHIVE}/{name}/requirements.md", f"# Requirements\n\n## Goal\n\n{goal}\n")
    if decisions:
        repo.write(f"{ARCHIVE}/{name}/overview-design.md", f"# Overview design\n\n## Decisions\n\n{decisions}\n")


def done(repo, name, files, check="true", decisions=None, options=(), fields="", commit=True):
    """A verified task that wrote these files; None deletes one."""
    repo.ok("task", "new", name, "--type", "standard" if decisions else "mechanical", *options)
    folder = f"{ACTIVE}/{name}"
    repo.write(f"{folder}/requirements.md", REQUIREMENTS)
    checks = f"## Checks\n\n### C1: it holds\n\n- covers: R1, R2\n{fields}\n```sh\n{check}\n```\n"
    repo.write(f"{folder}/verification-design.md", checks)
    if decisions:
        repo.write(f"{folder}/overview-design.md", f"## Approach\n\nChange it.\n\n## Decisions\n\n{decisions}\n")
        repo.write(f"{folder}/detailed-design.md", DETAILED)
    for path, content in files.items():
        (repo.path / path).unlink() if content is None else repo.write(path, content)
    answer = repo.ok("task", "advance", name, "--to", "archived")
    assert answer["task_package"]["verified"]
    if commit:
        repo.save()
    return answer


def names(repo, *arguments):
    return [each["name"] for each in repo.ok("memory", *arguments)["results"]]
