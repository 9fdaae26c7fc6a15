"""An audit in the forms that CI hosts read: GitHub's workflow commands, and JUnit XML."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from openharness.audit.result import Audit
from openharness.model.findings import Finding, errors

_IN_A_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_A_PROPERTY = _IN_A_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotations(audit: Audit) -> Iterator[str]:
    """A line for each finding. No other line is printed, since the runner obeys any that looks like a command."""
    for item in sorted(audit.findings, key=lambda item: item.severity):
        properties = {"file": item.path, "line": item.line, "title": f"OpenHarness {item.code}"}
        where = ",".join(f"{key}={str(value).translate(_IN_A_PROPERTY)}" for key, value in properties.items() if value)
        yield f"::{item.severity} {where}::{_told(item).translate(_IN_A_MESSAGE)}"


def junit(audit: Audit) -> str:
    """A case for the audit, for each finding and for each check."""
    suite = Element("testsuite", name="OpenHarness audit")
    _case(suite, "audit", "the range is allowed", None if audit.ok else f"refusals: {len(errors(audit.findings))}")
    for number, item in enumerate(audit.findings, 1):
        name = f"{number}. {item.code}: {item.path or ''}"
        _case(suite, "audit", name, item.message if errors([item]) else None, _told(item), item.path)
    groups = [("policy", [(each.result, each.output) for each in audit.always or ()])]
    for task in audit.verified:
        recorded = [(result, "") for result in (task.package.receipt["checks"] if task.package.receipt else ())]
        replayed = [(each.result, each.output) for each in task.replayed or ()]
        groups.append((task.package.location.name, recorded if task.replayed is None else replayed))
    for group, results in groups:
        for result, output in results:
            _case(suite, group, f"{result['id']}: {result['title']}", result["problem"], output)
    suite.attrib |= {"tests": str(len(suite)), "failures": str(len(suite.findall("*/failure")))}
    (suites := Element("testsuites")).append(suite)
    indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites, encoding="unicode")}\n'


def _told(item: Finding) -> str:
    return f"{item.message}\nFix: {item.fix}"


def _case(suite: Element, group: str, name: str, failure: str | None, text: str = "", file: str | None = None) -> None:
    case = SubElement(suite, "testcase", classname=_legal(group), name=_legal(name))
    case.attrib |= {"file": _legal(file)} if file else {}
    if failure:
        SubElement(case, "failure", message=_legal(failure)).text = _legal(text)
    elif text:
        SubElement(case, "system-out").text = _legal(text)


def _legal(text: str) -> str:
    """XML has no way to write most control characters."""
    return "".join(char if char.isprintable() or char == "\n" else repr(char)[1:-1] for char in text)
