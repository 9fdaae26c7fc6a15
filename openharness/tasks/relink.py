"""`amend --test` on an archive that has landed: its promise gets other tests, and its results stay as they are."""

from collections.abc import Mapping, Sequence

from openharness.model.findings import Refusal
from openharness.model.layout import REQUIREMENTS, shell_word
from openharness.model.promises import PromisedTest
from openharness.model.text import listed
from openharness.promises.definitions import Definitions
from openharness.promises.entries import entry_of
from openharness.tasks.draft import Draft
from openharness.tasks.specification import definitions_on_disk

MAX_TESTS = 20


def relink(draft: Draft, names_by_requirement: Mapping[str, Sequence[str]]) -> None:
    package, workspace = draft.package, draft.workspace
    entry = entry_of(package, workspace.policy.is_test)
    is_a_promise = entry is not None and entry["promises"]
    checked = {each["id"] for each in entry["requirements"] if each["checks"]} if entry else set()
    definitions, linked = definitions_on_disk(workspace), {}
    for requirement, names in names_by_requirement.items():
        if not is_a_promise:
            raise _invalid(draft, requirement, "is no promise of its own; `openharness spec` lists those that are")
        if requirement not in checked:
            promise = f"{package.location.name}:{requirement}"
            raise Refusal(
                [package.finding("promise-untested", REQUIREMENTS, promise=promise, typed=shell_word(promise))]
            )
        tests = [test for name in names for test in _tests_named(draft, definitions, name)]
        linked[requirement] = [list(map(workspace.masker.line, test)) for test in dict.fromkeys(tests)]
    draft.record({"event": "relinked", "definitions": linked})


def _tests_named(draft: Draft, definitions: Definitions, name: str) -> list[PromisedTest]:
    tests = definitions.named(name)
    if not tests:
        raise _invalid(draft, name, "is the name of no test in this tree")
    if len(tests) > MAX_TESTS:
        raise _invalid(draft, name, f"fits too many tests: {listed([test.id for test in tests], 3)}")
    return tests


def _invalid(draft: Draft, link: str, cause: str) -> Refusal:
    return Refusal([draft.package.finding("link-invalid", REQUIREMENTS, link=link, cause=cause)])
