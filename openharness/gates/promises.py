"""A task ends only promises that exist, and two tasks do not end one in different ways."""

from collections.abc import Iterator, Sequence

from openharness.gates.change import Change, Shelf, run_has_landed
from openharness.model.findings import Finding, Refusal, as_warning
from openharness.model.layout import INFO, shell_word
from openharness.model.names import comparable
from openharness.model.package import Package
from openharness.model.promises import RETIRED, Ending, is_decision, same_words


def new_ending_findings(change: Change) -> list[Finding]:
    """Looks at what is new to the first parent, so that a merge of two branches is judged too."""
    parent, findings = change.parents[0], list[Finding]()
    shelves = [change.now, *change.trunk, Shelf(change.authority, change.memo)]
    for location, files in parent.touched.items():
        package = change.now.at(location) if INFO in files and not change.is_foreign(location) else None
        if not package or not package.progress.is_verified or not package.progress.endings:
            continue
        was = parent.same_task_at(location, package)
        if not was or not was.progress.is_verified or was.progress.endings != package.progress.endings:
            findings += unknown_findings(package, change.now) if location in change.locations else []
            findings += conflict_findings(package, shelves, change.trunk)
    return findings


def unknown_findings(package: Package, shelf: Shelf) -> list[Finding]:
    """Reviewers read what a task says that it ends, so the words must be the promise's own."""
    endings = [each for each in package.progress.endings.values() if not is_decision(each["id"])]
    ids = {comparable(each["id"].rpartition(":")[0]) for each in endings}
    texts: dict[str, str] = {}
    for earlier in shelf.holders(package.location.root, ids) if ids else ():
        try:
            texts |= {f"{earlier.info.id}:{item['id']}": item["text"] for item in earlier.requirements}
        except Refusal as refused:
            return refused.findings
    return [
        package.finding("promise-misquoted", INFO, promise=each["name"], typed=shell_word(each["id"]))
        for each in endings
        if not same_words(texts.get(each["id"], ""), each["text"])
    ]


def conflict_findings(package: Package, shelves: Sequence[Shelf], trunk: Sequence[Shelf]) -> list[Finding]:
    """Each is addressed to the one of the two tasks that can still change."""
    findings = []
    for other, key in _rivals(package, shelves):
        pair = sorted((package, other), key=lambda each: (not run_has_landed(each, trunk), _last_event(each)))
        first, last = pair
        theirs = first.progress.endings[key]
        values = {"promise": theirs["name"], "other": first.location.name, "how": theirs["how"]}
        rival = shell_word(_successors(first, theirs, first.handle)[0]) if theirs["how"] != RETIRED else ""
        if run_has_landed(last, trunk):
            findings += (
                [as_warning(last.finding("promise-conflict-landed", INFO, None, rival=rival, **values))]
                if rival
                else []
            )
        else:
            way = f"--replaces {rival}" if rival else f"--keeps {shell_word(theirs['name'])}"
            findings.append(last.finding("promise-conflict", INFO, None, way=way, **values))
    return findings


def _last_event(package: Package) -> tuple[bool, str]:
    return not package.progress.is_verified, package.info.history[-1]["at"]


def _rivals(package: Package, shelves: Sequence[Shelf]) -> Iterator[tuple[Package, str]]:
    endings = {key: each for key, each in package.progress.endings.items() if not is_decision(key)}
    for other in _verified_mentioning(package, shelves, list(endings)):
        for key in sorted(endings.keys() & other.progress.endings.keys()):
            if _outcome(package, key) != _outcome(other, key) and not _is_settled(package, other, key, shelves):
                yield other, key


def _verified_mentioning(package: Package, shelves: Sequence[Shelf], words: list[str]) -> list[Package]:
    """Returns the other tasks whose records have one of these words, each as the first shelf with it has it."""
    found: dict[str, Package] = {package.info.id: package}
    for shelf in shelves if words else ():
        for other in shelf.mentioning(package.location.root, words):
            found.setdefault(other.info.id, other)
    return [other for other in found.values() if other is not package and other.progress.is_verified]


def _successors(package: Package, ending: Ending, name: str) -> list[str]:
    ids = [item["id"] for item in package.requirements]
    return [f"{name}:{each}" for each in ([ending["by"]] if ending["by"] in ids else ids)]


def _outcome(package: Package, key: str) -> list[str]:
    """Returns the words that take the promise's place."""
    ending = package.progress.endings[key]
    names = _successors(package, ending, "") if ending["how"] != RETIRED else []
    return ["".join(item["text"].split()) for item in package.requirements if f":{item['id']}" in names]


def _is_settled(package: Package, other: Package, key: str, shelves: Sequence[Shelf]) -> bool:
    """Whether some task has ended what one of the two put in the promise's place."""
    ids = [package.info.id, other.info.id]
    successors = {
        name for each in (package, other) for name in _successors(each, each.progress.endings[key], each.info.id)
    }
    for task in (package, *_verified_mentioning(package, shelves, ids)):
        if not successors.isdisjoint(task.progress.endings) or not set(ids).isdisjoint(task.info.supersedes):
            return True
    return False
