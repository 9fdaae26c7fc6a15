"""Races `spec` against OpenSpec's listing of the same requirements, and times what else reads the promises."""

import re
import resource
import tempfile
import time
from pathlib import Path

from contenders import OpenHarness, OpenSpec, Texts, write
from race import install, milliseconds, options_from, race

from openharness.model.evidence_file import parse_evidence
from openharness.model.seals import seal

MODEL = {"number": 0, "first": "FIRST-TEXT", "second": "SECOND-TEXT", "decision": "DECISION-TEXT"}
CODE = "def first():\n    return 1\n\n\ndef second():\n    return 2\n"
TESTS = """\
import unittest

from src import part00000 as part


class Part(unittest.TestCase):
    def test_first(self):
        self.assertEqual(part.first(), 1)

    def test_second(self):
        self.assertEqual(part.second(), 2)
"""


class Promising(OpenHarness):
    """Verified tasks, each with a module, a file of tests, two proven requirements and a decision."""

    def set_up(self):
        write(self.folder / "tests/__init__.py", "")
        write(self.folder / ".gitignore", "__pycache__\n")
        write(self.folder / "notes.txt", "No promise is about this.\n")
        self.call("init")
        write(self.folder / ".harness/config.yaml", "suite: python3 -m unittest\n")
        self.git("add", "-A")
        self.git("commit", "-q", "--no-verify", "-m", "Start")
        plan = [
            word for part in ("first", "second") for word in ("--requirement", MODEL[part], "--test", f"test_{part}")
        ]
        self.call("task", "new", "part00000", *plan)
        folder = self.folder / "docs/task-packages/part00000"
        write(folder / "overview-design.md", f"## Approach\n\nAdd it.\n\n## Decisions\n\n{MODEL['decision']}\n")
        write(folder / "detailed-design.md", "## Changes\n\nA module.\n\n## Test plan\n\nTwo tests.\n")
        self.write_code("part00000")
        self.call("task", "advance", "part00000", "--to", "archived")
        self.model = {file.name: file.read_text() for file in self.archive("part00000").iterdir()}

    def archive(self, name):
        return self.folder / "docs/archived/task-packages" / name

    def write_code(self, name):
        write(self.folder / f"src/{name}.py", CODE)
        write(self.folder / f"tests/test_{name}.py", f"# {name}\n" + TESTS.replace("part00000", name))

    def add(self, task):
        """What the commands would write, without running them a thousand times."""
        name = f"part{task['number']:05}"
        self.write_code(name)
        texts = {}
        for file, text in self.model.items():
            text = re.sub(r"TASK-\w{8}", f"TASK-{task['number']:08}", text.replace("part00000", name))
            for part in ("first", "second", "decision") if file not in ("task-info.yaml", "evidence.md") else ():
                text = text.replace(MODEL[part], task[part])
            texts[file] = text
        for file in (file for file in texts if file.endswith("design.md") or file == "requirements.md"):
            for record in ("task-info.yaml", "evidence.md"):
                texts[record] = texts[record].replace(seal(self.model[file]), seal(texts[file]))
        before, after = (parse_evidence(each["evidence.md"].encode(), "")["seal"] for each in (self.model, texts))
        texts["task-info.yaml"] = texts["task-info.yaml"].replace(before, after)
        for file, text in texts.items():
            write(self.archive(name) / file, text)

    def warm_up(self):
        milliseconds([self.program, "spec"], self.folder)

    def command(self, job):
        return "spec"


class Specified(OpenSpec):
    def add(self, task):
        requirement = (
            "### Requirement: {0}\nIt SHALL hold: {1}\n\n#### Scenario: it\n- **WHEN** run\n- **THEN** it holds\n\n"
        )
        requirements = "".join(requirement.format(part, task[part]) for part in ("first", "second"))
        text = f"# Part\n\n## Purpose\n{task['decision']}\n\n## Requirements\n\n{requirements}"
        write(self.folder / f"openspec/specs/part{task['number']:05}/spec.md", text)

    def command(self, job):
        return "list --specs"


def processor_seconds(command, folder):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    milliseconds(command, folder)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    options = options_from(__doc__)
    programs = install(options.tools)
    print("| Tasks | Command | Ours | OpenSpec | Against it | Ours, cold |\n" + "| --- " * 6 + "|")
    plans = []
    for count in options.tasks:
        texts = Texts(options.corpus)
        tasks = [texts.task(number) for number in range(1, count + 1)]
        with tempfile.TemporaryDirectory() as scratch:
            ours = Promising(programs[OpenHarness], Path(scratch, "ours"))
            theirs = Specified(programs[OpenSpec], Path(scratch, "theirs"))
            for contender in (ours, theirs):
                contender.fill(tasks)
            time.sleep(3)  # Files written a moment ago are read again, whatever the cache holds.
            cold, times = race([ours, theirs], "spec", options.runs)
            mine, other = times[ours.name], times[theirs.name]
            print(
                f"| {count:,} | `spec` | {mine:,.0f} | {other:,.0f} | {other / mine:.1f}× | {cold:,.0f} |", flush=True
            )
            plan = [ours.program, "memory", "recheck", "notes.txt"]
            plans.append(f"{min(processor_seconds(plan, ours.folder) for _ in range(3)):.2f} s at {count:,}")
    print("\nProcessor time for `memory recheck` to find what to run:", "; ".join(plans))


if __name__ == "__main__":
    main()
