"""Puts requirements and checks into the templates, whatever their language and layout."""

from collections.abc import Mapping, Sequence

from openharness.model.check_writer import checks_text
from openharness.model.checks import RWP, Check, blank_check
from openharness.model.escaping import as_text
from openharness.model.formatter_settings import NOT_LINTED
from openharness.model.layout import REQUIREMENTS, VERIFICATION
from openharness.model.markdown import read_blocks
from openharness.model.sections import find_sections, is_real_text
from openharness.model.states import STAGE_OF_DOCUMENT
from openharness.model.text import shortened

MAX_TITLE_LENGTH = 70


def with_requirements(template: str, title: str, summary: str | None, requirements: Mapping[str, str]) -> str:
    items = "\n".join(f"- {name}: {as_text(text)}" for name, text in requirements.items())
    goal = " ".join(requirements.values())
    problem = next(filter(is_real_text, [summary or "", title]), goal)
    return _filled(template, REQUIREMENTS, {"Problem": as_text(problem), "Goal": as_text(goal), "Requirements": items})


def with_checks(template: str, checks: Sequence[Check]) -> str:
    return _filled(template, VERIFICATION, {"Checks": checks_text(checks)})


def checks_for(
    requirements: Mapping[str, str], title: str, commands: Sequence[str], tests: Mapping[str, Sequence[str]]
) -> list[Check]:
    """A requirement with tests of its own gets a check of its own. Checks with one command share its run."""
    unlinked = [name for name in requirements if name not in tests]
    groups = [[name] for name in requirements if name in tests] + ([unlinked] if unlinked else [])
    checks = []
    for command in commands:
        for names in groups:
            text = requirements[names[0]]
            check = blank_check("", _as_a_title(text) if len(names) == 1 else title)
            check |= {"covers": names, "command": command, "tests": list(tests.get(names[0], ()))}
            checks.append(check | {"method": RWP} if "openharness rwp run " in command else check)
    return checks


def _as_a_title(text: str) -> str:
    return text if len(text) <= MAX_TITLE_LENGTH else shortened(text, MAX_TITLE_LENGTH)


def checks_taken(checks: Sequence[Check], covers: Mapping[str, str], tests: Mapping[str, Sequence[str]]) -> list[Check]:
    """Returns another task's checks of some requirements. `covers` gives each one's id here by its id there."""
    taken: list[Check] = []
    for check in checks:
        names = [covers[name] for name in check["covers"] if name in covers]
        unlinked = [name for name in names if name not in tests]
        taken += [check | {"covers": [name], "tests": list(tests[name])} for name in names if name in tests]
        taken += [check | {"covers": unlinked}] if unlinked else []
    return taken


def _filled(template: str, name: str, contents: Mapping[str, str]) -> str:
    """Each text replaces the guidance under its heading; a heading that the template lacks is added."""
    blocks = read_blocks(template, name)
    sections = find_sections(blocks, STAGE_OF_DOCUMENT[name].sections)
    lines = template.rstrip("\n").split("\n")
    for title in sorted(contents.keys() & sections.keys(), key=lambda title: -sections[title].line):
        start, inside = sections[title].line, sections[title].blocks
        later = (block.line - 1 for block in blocks if block.line > start and block not in inside)
        start += not lines[start - 1].lstrip().startswith("#")  # An underlined heading has two lines.
        lines[start : next(later, len(lines))] = ["", contents[title], ""]
    missing = [f"\n## {title}\n\n{text}\n" for title, text in contents.items() if title not in sections]
    # Typed text is as long as it is, and may end a heading with a full stop.
    lines[1:1] = ["", NOT_LINTED] if lines[0].startswith("#") and NOT_LINTED not in lines else []
    return "\n".join(lines).rstrip("\n") + "\n" + "".join(missing)
