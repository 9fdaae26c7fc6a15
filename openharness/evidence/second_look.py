"""The part of `evidence.md` that tells a reviewer where a pass may hide something."""

from collections.abc import Callable, Iterator
from textwrap import indent

from openharness.evidence.review_text import review_remarks
from openharness.evidence.wording import Wording
from openharness.model.escaping import as_code, as_fence, as_text
from openharness.model.history import second_sealings
from openharness.model.package import Package
from openharness.model.receipt import Receipt, own_changes
from openharness.model.reviews import Assessment

MAX_FILES_NAMED = 20


def second_look(
    package: Package,
    receipt: Receipt,
    is_test: Callable[[str], bool],
    reviews: list[Assessment],
    failed: set[str],
    say: Wording,
) -> list[str]:
    """List items, most telling first."""
    items = [say("disturbed", files=_files(receipt["disturbed"], say))] if receipt["disturbed"] else []
    items += _amendments(package, say)
    items += [say("refactor")] if package.progress.is_refactor else []
    items += review_remarks(reviews, say)
    if package.info.is_adopted:
        items.append(say("adopted", state=as_code(package.info.history[0]["state"])))
    existing = {path: after for path, (before, after) in own_changes(receipt).items() if before and is_test(path)}
    if deleted := [path for path, after in existing.items() if after is None]:
        items.append(say("tests-deleted", files=_files(deleted, say)))
    if edited := [path for path, after in existing.items() if after]:
        items.append(say("tests-edited", files=_files(edited, say)))
    counted = [(result["id"], result["tests"]) for result in receipt["checks"] if result["tests"]]
    if skipped := [f"{name} ({tests['skipped']})" for name, tests in counted if tests["skipped"]]:
        items.append(say("skipped", checks=", ".join(skipped)))
    if not package.progress.is_refactor and (
        unproven := [
            result["id"] for result in receipt["checks"] if result["id"][0] == "C" and result["id"] not in failed
        ]
    ):
        items.append(say("never-failed", checks=", ".join(unproven)))
    return [f"- {item}" for item in items]


def _amendments(package: Package, say: Wording) -> Iterator[str]:
    for event, changed, reason in second_sealings(package.info.history):
        if event["event"] == "reopened":
            yield say("reopened", state=as_code(event["state"]), reason=as_text(reason))
            continue
        what = ", ".join(say("task-type") if name == "type" else as_code(name) for name in changed)
        diffs = event.get("diffs", {})
        details = [
            as_fence(diffs[name], "diff") if name in diffs else say("diff-unknown", name=as_code(name))
            for name in changed
        ]
        heading = say("amended", what=what or say("no-document"), reason=as_text(reason))
        yield "\n\n".join([heading, *(indent(detail, "  ") for detail in details)])


def _files(paths: list[str], say: Wording) -> str:
    more = [say("more", count=len(paths) - MAX_FILES_NAMED)] if len(paths) > MAX_FILES_NAMED else []
    return ", ".join([*map(as_code, paths[:MAX_FILES_NAMED]), *more])
