"""What a task does to the specification, for `evidence.md` and the audit's page."""

from openharness.evidence.wording import Wording
from openharness.model.escaping import as_code, as_text
from openharness.model.package import Package
from openharness.model.promises import Ending, is_decision


def promise_items(package: Package, say: Wording, *, adds_any: bool) -> list[str]:
    own = {item["id"]: f"{package.location.name}:{item['id']}" for item in package.requirements}
    endings = list(package.progress.endings.values())
    successors = {each["by"] for each in endings if not is_decision(each["id"])}
    added = [as_code(name) for requirement, name in own.items() if requirement not in successors]
    items = [say("promises-added", promises=", ".join(added))] if added and adds_any else []
    items += [_ending(each, own, say) for each in endings]
    return items + [say("promises-superseded", task=as_code(name)) for name in package.info.supersedes]


def _ending(ending: Ending, own: dict[str, str], say: Wording) -> str:
    words = {"name": as_code(ending["name"]), "text": as_text(ending["text"])}
    if is_decision(ending["id"]):
        return say("decision-ended", **words)
    if ending["by"] in own:
        return say("promise-replaced-by", successor=as_code(own[ending["by"]]), **words)
    return say(f"promise-{ending['how']}", **words)


def ended_count(package: Package) -> int:
    return sum(not is_decision(key) for key in package.progress.endings)
