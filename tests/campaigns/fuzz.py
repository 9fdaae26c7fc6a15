"""Mutates real inputs of each reader that this project wrote. Anything but a result or a refusal is a crash.

PYTHONPATH=tests python -m campaigns.fuzz [--seconds EACH] [--seed N] [READER…]
"""

import argparse
import random
import re
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

import sources
from project import DOCUMENTS
from test_format import STREAM

from campaigns.forks import fresh_project
from openharness.agents import json_edit, marked_block, shortcuts, toml_edit
from openharness.gates.package import package_findings
from openharness.model.decision_reader import read_decisions
from openharness.model.evidence_file import parse_evidence, salvage_notes
from openharness.model.findings import Refusal
from openharness.model.layout import Location
from openharness.model.markdown import read_blocks
from openharness.model.memo import Memo
from openharness.model.notes import parse_note
from openharness.model.package import Package
from openharness.model.policy import Policy
from openharness.model.text import decode
from openharness.model.yaml_edit import YamlEditor
from openharness.model.yaml_read import read_yaml
from openharness.runners import junit, log, registry
from openharness.runners.base import Launch, Request

SLOW_SECONDS = 2
PIECES = [
    *"\n\r\t #>-*`~|[]{}:,\"'&!?\\<=.0\x1b\x85\u2028\ufeff\u00a0²٣①Ｒ：、İ😀", "\n\n", "\n  ", "\n- ", "\n## ", "\n---\n",
    "```", "<!--", "-->", "null", "[]", "{}", "1e999", "9" * 5000, "&a ", "*a", "<<: ", "? ", "!!int ", "%YAML 1.7\n---\n",
    '"\\ud800"', "\\U00110000", "\\x", "R1", "C1", "<<<<<<< a\n", "=======\n", ">>>>>>> b\n", "../", "2025-13-45",
]  # fmt: skip
VALUES = ["null", "[]", "{}", '""', "[[a]]", '{"a": {"b": "c"}}', '[{"a": 1}]', "-1", "x", "true", '"\\ud800"', '"\\0"']
STORED = re.findall(r"(?s)blob\nmark :\d+\ndata \d+\n(.*?)\n(?=blob\n|commit |reset )", STREAM.read_text("utf-8"))
SUMMARIES = """\
== 1 failed, 12 passed, 2 skipped in 61.20s ==\nRan 5 tests in 0.001s\n\nOK (skipped=2)\nTests:  1 todo, 3 total
   Tests  2 passed | 1 skipped (3)\n# pass 2\n--- SKIP: TestB (0.00s)\nok  \tm\t0.1s\ntest result: ok. 3 passed; 1 ignored
"""
REPORT = """\
<?xml version="1.0" encoding="utf-8"?>\n<testsuite><testcase name="a" classname="b">
<failure message="no" type="E">text</failure></testcase>\n<testcase name="c"><skipped/></testcase></testsuite>
"""


def mutated(text, chance):
    for _ in range(chance.choice((1, 1, 2, 3, 6))):
        at, other = chance.randint(0, len(text)), chance.randint(0, len(text))
        match chance.randrange(6):
            case 0:
                text = text[:at] + text[at + chance.choice((1, 3, 20, 200)) :]
            case 1:
                text = text[:at] + text[other : other + chance.choice((5, 40, 200))] + text[at:]
            case 2 if values := list(re.finditer(r"(?<=: )(?:\[.*?\]|\{.*?\}|[^,}\n]+)", text)):
                value = chance.choice(values)
                text = text[: value.start()] + chance.choice(VALUES) + text[value.end() :]
            case 3:
                at = text.rfind("\n", 0, at) + 1
                text = text[:at] + chance.choice(PIECES) + text[at:]
            case _:
                text = text[:at] + chance.choice(PIECES) * chance.choice((1, 1, 1, 2, 50)) + text[at:]
    return text


def stored(mark):
    return [text for text in STORED if mark in text]


def package(name, text):
    files = DOCUMENTS | {"task-info.yaml": stored("event: accepted")[0], "evidence.md": stored("-receipt")[0]}
    files = {each: content.encode() for each, content in (files | {name: text}).items()}
    found = Package(Location("", True, "fix"), files, Memo())
    package_findings(found)
    return found


def read_info(text):
    found = package("task-info.yaml", text)
    _ = found.info.fields
    editor = YamlEditor(decode(text.encode(), ""), found.yaml, "")
    editor.set("status", "verified")
    editor.append("history", [{"at": "now"}])
    try:
        assert read_yaml(editor.text, "")["data"] == editor.data, "the edit reads back as something else"
    except Refusal as refused:
        raise AssertionError("the edit is not YAML") from refused


def read_evidence(text):
    salvage_notes(text.encode(), "")
    parse_evidence(text.encode(), "")


def read_config(text):
    policy = Policy.parse("", text.encode(), Memo())
    policy.ignores("a/b"), policy.owner_of("web"), policy.reviewers, policy.prove


def from_file(read):
    def reader(text):
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "input")).write_bytes(text.encode())
            read(file)

    return reader


def launch_in(folder):
    return Launch(folder, folder, folder, "", {}, Request())


def read_log(file):
    return registry.read_results(launch_in(file.parent), file), log.tail(file)


def read_report(file):
    return junit.read_reports([file], launch_in(file.parent))


def settings(editor, key, value):
    def reader(text):
        with suppress(ValueError):
            editor.read(text, key)
            editor.remove(editor.put(text, key, value), key)

    return reader


def document(name):
    return [DOCUMENTS[name]], lambda text: package(name, text).document(name)


READERS = {
    "requirements": document("requirements.md"),
    "checks": (
        [f"{text}- timeout: 5m\n- env: A=b\n- expect: `c`\n- covers: R1-R2\n" for text in stored("## Checks")],
        document("verification-design.md")[1],
    ),
    "task-info": (stored("\ntitle:"), read_info),
    "evidence": (stored("-receipt"), read_evidence),
    "note": (stored("openharness:note"), lambda text: parse_note("", text.encode(), "")),
    "config": (
        [*stored("signers:"), "ignore: [a/*, '!b']\nalways:\n- run: x\n  paths: [c]\nprove: warn\n"],
        read_config,
    ),
    "summaries": ([SUMMARIES], from_file(read_log)),
    "junit": ([REPORT], from_file(read_report)),
    "decisions": ([sources.BODY, *sources.FEATURE.values()], lambda text: read_decisions("", read_blocks(text, ""))),
    "json": (['{\n  "a": {"b": [1, {"c": "d"}]},\n  "e": 2\n}\n'], settings(json_edit, "a.x", {"y": "z"})),
    "toml": (['# Ours\nm = "x"\n\n[a.b]\nc = [1]\n'], settings(toml_edit, "a.x", {"y": "z"})),
    "block": ([f"# T\n\n{marked_block.BEGIN}\n\nx\n\n{marked_block.END}\n"], settings(marked_block, "", "y\n")),
    "shell": (
        ["cd a && git -c x=y commit -nm 'b' | tee \"c\"; echo $(d) > e"],
        lambda text: shortcuts.warning_for({"tool_name": "Bash", "tool_input": {"command": text}}, "."),
    ),
}


def inputs(name, seed):
    chance, (samples, read) = random.Random(f"{name} {seed}"), READERS[name]
    while True:
        yield mutated(chance.choice(samples), chance), read


def imports(project, seed):
    """Whatever an import accepts must make packages that `check` accepts."""
    chance, source = random.Random(seed), sources.Source(project.path.parent / "source")
    source.everything()
    files = {path: content.decode() for path, content in sorted(source.contents().items())}

    def read(texts):
        for path, text in (files | texts).items():
            source.write(path, text)
        project.git("clean", "-qdf", "docs")
        project.json("memory", "import", source.path)
        assert project.ok("check")["findings"] == []

    while True:
        yield {path: mutated(text, chance) for path, text in files.items()}, read


def crash(text, read, slow=SLOW_SECONDS):
    started = time.process_time()
    try:
        with suppress(Refusal):
            read(text)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}", str(error)[:300]
    return ("slow", "") if time.process_time() - started > slow else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("readers", nargs="*", default=[*READERS, "importers"])
    options, crashes = parser.parse_args(), set()
    with fresh_project() as project:
        for name in options.readers:
            deadline, tried = time.monotonic() + options.seconds, 0
            for text, read in imports(project, options.seed) if name == "importers" else inputs(name, options.seed):
                if (found := crash(text, read)) and found[0] not in crashes:
                    crashes.add(found[0])
                    kept = Path(tempfile.gettempdir(), f"crash-{name}-{options.seed}-{tried}.txt")
                    kept.write_bytes((text if isinstance(text, str) else repr(text)).encode())
                    print(f"CRASH {name}: {found}; the input is in {kept}", flush=True)
                tried += 1
                if time.monotonic() > deadline:
                    break
            print(f"{name}: {tried} inputs", flush=True)
    return bool(crashes)


if __name__ == "__main__":
    sys.exit(main())
