"""A task's concerns: the places where a pass may hide something. They are all of *Worth a second look*."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from openharness.evidence.review_text import review_remarks
from openharness.evidence.wording import Wording
from openharness.model.escaping import as_code, as_fence, as_text, plain_text
from openharness.model.history import second_sealings
from openharness.model.layout import INFO
from openharness.model.package import Package
from openharness.model.receipt import Proof, Remark
from openharness.model.reviews import Assessment


class Concern(NamedTuple):
    code: str
    path: str | None
    line: int | None
    message: str
    markdown: str

    @property
    def data(self) -> dict[str, object]:
        return {"code": self.code, "path": self.path, "line": self.line, "message": self.message}


def concerns(package: Package, proof: Proof | None, reviews: Sequence[Assessment], say: Wording) -> list[Concern]:
    """Returns them with the most telling first."""
    of_the_record = [*_amendments(package, say), *review_remarks(list(reviews), say)]
    if package.info.is_adopted:
        of_the_record.append(("adopted", say("adopted", state=as_code(package.info.history[0]["state"]))))
    found = [
        Concern(code, package.path(INFO), None, plain_text(text.partition("\n")[0]), text)
        for code, text in of_the_record
    ]
    for remark in proof["concerns"] if proof else ():
        found.append(
            Concern(remark["code"], remark["path"], remark["line"], remark["message"], remark_markdown(remark))
        )
    return found


def remark_markdown(remark: Remark) -> str:
    """Returns its message with the place as code. A task's own document is named without its folder, which moves."""
    path, message = remark["path"] or "", remark["message"]
    place = f"{path}:{remark['line']}" if message.startswith(f"{path}:{remark['line']}") else path
    if not place or not message.startswith(place):
        return as_text(message)
    shown = place.rpartition("/")[2] if "task-packages/" in place else place
    return as_code(shown) + as_text(message.removeprefix(place))


def _amendments(package: Package, say: Wording) -> Iterator[tuple[str, str]]:
    for event, changed, reason in second_sealings(package.info.history):
        if event["event"] == "reopened":
            yield "reopened", say("reopened", state=as_code(event["state"]), reason=as_text(reason))
            continue
        what = ", ".join(say("task-type") if name == "type" else as_code(name) for name in changed)
        for kind, value in (("refactor", event.get("refactor")), ("existing", event.get("existing"))):
            if not what and value is not None:
                what = say(f"to-{kind}" if str(value).lower() == "true" else f"from-{kind}")
        diffs = event.get("diffs", {})
        details = [
            as_fence(diffs[name], "diff") if name in diffs else say("diff-unknown", name=as_code(name))
            for name in changed
        ]
        heading = say("amended", what=what or say("no-document"), reason=as_text(reason) or say("since-new"))
        yield "amended", "\n\n".join([heading, *("  " + detail.replace("\n", "\n  ") for detail in details)])
