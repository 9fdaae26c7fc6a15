"""The commands that write a lesson. Each holds the lock from reading it to writing it."""

import os
from datetime import date
from typing import Any

from openharness.evidence.masking import Masker
from openharness.governance.lessons.lesson import DELETED, ENABLED, METHOD, PREFERENCE, Content, Given, Lesson
from openharness.governance.lessons.store import Store
from openharness.model.findings import Refusal, refusal
from openharness.model.layout import shell_word
from openharness.model.names import comparable, folder_name
from openharness.repo.transaction import locked


def _kinds_and_name(typed: str) -> tuple[tuple[str, ...], str]:
    """`method/NAME` and `preference/NAME` tell apart a card that was pulled and a preference of the same name."""
    kind, _, name = typed.partition("/")
    return ((kind,), name) if kind in (METHOD, PREFERENCE) and name else ((METHOD, PREFERENCE), typed)


def _named(store: Store, typed: str) -> tuple[str, str] | None:
    kinds, typed = _kinds_and_name(typed)
    wanted = (comparable(typed), folder_name(typed))
    found = [(name, kind) for name, kind in store.names() if comparable(name) in wanted and kind in kinds]
    if len(found) > 1:
        raise _refused(
            typed, "a method card and a preference have that name", f"say method/{typed} or preference/{typed}"
        )
    return found[0] if found else None


def _existing(store: Store, typed: str) -> tuple[str, str]:
    if (found := _named(store, typed)) is None:
        raise refusal("lesson-unknown", name=typed)
    return found


def find(store: Store, typed: str) -> Lesson:
    return store.load(*_existing(store, typed))


def _refused(name: str, cause: str, advice: str) -> Refusal:
    return refusal("lesson-refused", name=name, cause=cause, advice=advice)


def observe(
    store: Store, typed: str, given: Given, task: str, today: date, *, against: bool, current: int | None
) -> tuple[Lesson, int]:
    """Returns the version observed. With nothing given it is `current`."""
    _require_no_secret(store, typed, given)
    with locked(store.top, store.root):
        lesson = find(store, typed) if _named(store, typed) or "text" not in given else _new(typed, given)
        number, content = _version_for(lesson, given, current)
        if not any((each.task, each.version, each.against) == (task, number, against) for each in lesson.observations):
            with store.editing(lesson.name, lesson.kind) as data:
                _add_version(data, content)
                seen = {"task": task, "version": number, "date": today} | ({"against": True} if against else {})
                data["observations"] = data.get("observations") or []
                data["observations"].append(seen)
        return store.load(lesson.name, lesson.kind), number


def _new(typed: str, given: Given) -> Lesson:
    kinds, name = _kinds_and_name(typed)
    kind = kinds[0] if len(kinds) == 1 else METHOD if Content("").changed(given).is_card else PREFERENCE
    return Lesson(folder_name(name), kind, "", ENABLED, [], set(), [])


def edit(store: Store, typed: str, given: Given) -> tuple[Lesson, int]:
    _require_no_secret(store, typed, given)
    with locked(store.top, store.root):
        number, content = _version_for(lesson := find(store, typed), given, None)
        if content:
            with store.editing(lesson.name, lesson.kind) as data:
                _add_version(data, content)
        return store.load(lesson.name, lesson.kind), number


def _require_no_secret(store: Store, typed: str, given: Given) -> None:
    text = "\n".join([typed, *Content("").changed(given).phrases])
    if Masker(os.environ.items(), store.top, store.root).secrets(text) != text:
        raise refusal("lesson-secret")


def _version_for(lesson: Lesson, given: Given, current: int | None) -> tuple[int, Content | None]:
    """The number of the version that says this, and its content if it is new. What is not given carries over."""
    if lesson.status == DELETED:
        raise _refused(lesson.name, "it is deleted", f"openharness lesson restore {shell_word(lesson.name)}")
    numbers = [number for number in range(1, len(lesson.versions) + 1) if number not in lesson.withdrawn]
    if not given:
        return _require_version(lesson, current or max(numbers, default=1)), None
    content = (lesson.versions[numbers[-1] - 1] if numbers else Content("")).changed(given)
    if fault := next(content.faults(), None):
        raise _refused(lesson.name, f"it {fault}", "say it in a line or two")
    if content.is_card != (lesson.kind == METHOD) or (content.is_card and not content.steps):
        raise _refused(
            lesson.name, "a method card has steps, and a preference has only a text", "give --step to a new lesson"
        )
    if same := [at for at, each in enumerate(lesson.versions, 1) if each.says_the_same(content)]:
        return same[-1], None
    return len(lesson.versions) + 1, content


def _require_version(lesson: Lesson, number: int) -> int:
    if number > len(lesson.versions):
        raise _refused(lesson.name, f"it has no version {number}", f"openharness lesson show {shell_word(lesson.name)}")
    return number


def _add_version(data: Any, content: Content | None) -> None:
    if content:
        parts = content._asdict().items()
        data["versions"].append({key: part if key == "text" else list(part) for key, part in parts if part})


def set_status(store: Store, typed: str, status: str, version: int | None = None) -> Lesson:
    """With a version, those after it are withdrawn and the others are not."""
    with locked(store.top, store.root):
        lesson = find(store, typed)
        _require_version(lesson, version or 1)
        with store.editing(lesson.name, lesson.kind) as data:
            data["status"] = status
            for number, each in enumerate(data["versions"] if version else [], 1):
                each.pop("withdrawn", None)
                each.update({"withdrawn": True} if version and number > version else {})
        return store.load(lesson.name, lesson.kind)


def purge(store: Store, typed: str) -> str:
    with locked(store.top, store.root):
        os.remove(f"{store.top}/{(path := store.path(*_existing(store, typed)))}")
    return path
