"""The same tasks written for each tool, and each tool's command for each job."""

import contextlib
import io
import itertools
import random
import re
import subprocess
from pathlib import Path

from openharness.cli.main import main
from openharness.model.seals import seal

_WORDS = "the a cache slug login retry index page export token queue user must when after fails keeps shows order"
QUERY = "user keeps the index order after export"
_DOCUMENTS = {
    "requirements": "## Problem\n\n{problem}\n\n## Goal\n\n{goal}\n\n## Requirements\n\n- R1: {first}\n- R2: {second}\n",
    "overview-design": "## Approach\n\n{approach}\n\n## Decisions\n\n{decision}\n",
    "detailed-design": "## Changes\n\n{changes}\n\n## Test plan\n\n{tests}\n",
    "verification-design": "## Checks\n\n### C1: it\n\n- covers: R1, R2\n\n```sh\nmake test-{number}\n```\n",
}


class Texts:
    """Seeded paragraphs: from the Markdown files of a folder, or made up."""

    def __init__(self, corpus):
        self.random = random.Random(1)
        lines = (
            (line for file in sorted(Path(corpus).rglob("*.md")) for line in file.read_text().splitlines())
            if corpus
            else ()
        )
        self.pool = [line for line in lines if 80 < len(line) < 600 and line[0].isalpha() and "<" not in line]

    def paragraph(self):
        return self.random.choice(self.pool) if self.pool else " ".join(self.random.choices(_WORDS.split(), k=40))

    def task(self, number):
        parts = ("problem", "goal", "first", "second", "approach", "decision", "changes", "tests")
        return {"number": number, "title": f"Task number {number}", **{part: self.paragraph() for part in parts}}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


class Contender:
    def __init__(self, program, folder):
        self.program, self.folder = str(program), folder
        self.serial = itertools.count(1)
        folder.mkdir(parents=True)
        self.git("init", "-q", "-b", "main")

    def git(self, *arguments):
        subprocess.run(["git", "-c", "gc.auto=0", *arguments], cwd=self.folder, check=True, capture_output=True)

    def fill(self, tasks):
        self.set_up()
        for task in tasks:
            self.add(task)
        self.git("add", "-A")
        self.git("commit", "-q", "--no-verify", "-m", "Tasks")
        self.git("gc", "-q")

    def warm_up(self):
        pass

    def reset(self):
        self.git("checkout", "-q", ".")
        self.git("clean", "-fdq")


class OpenHarness(Contender):
    name = "OpenHarness"

    def call(self, *arguments):
        with contextlib.redirect_stdout(output := io.StringIO()):
            assert main(["--repo", str(self.folder), *arguments]) == 0, output.getvalue()

    def set_up(self):
        self.call("init")

    def add(self, task):
        folder = self.folder / f"docs/task-packages/change-{task['number']}"
        texts = {f"{document}.md": text.format_map(task) for document, text in _DOCUMENTS.items()}
        if task["number"] <= 2:
            self.call("task", "new", folder.name, "--title", task["title"])
        else:
            texts |= self.like_the_second(task, texts)
        for name, text in texts.items():
            write(folder / name, text)
        if task["number"] == 2:
            self.call("task", "transition", folder.name, "implementing")

    def like_the_second(self, task, documents):
        """What the commands would write, without running them ten thousand times."""
        model = {
            file.name: file.read_text(encoding="utf-8") for file in self.folder.glob("docs/task-packages/change-2/*")
        }
        info = re.sub(r"TASK-\w{8}", f"TASK-{task['number']:08}", model["task-info.yaml"])
        for name, text in documents.items():
            info = info.replace(seal(model[name]), seal(text))
        return {"task-info.yaml": info.replace("Task number 2", task["title"]), "evidence.md": model["evidence.md"]}

    def command(self, job):
        if job == "transition":
            # A gate reads a document that was just written, so the parser's cost is counted.
            file = self.folder / "docs/task-packages/change-1/requirements.md"
            write(file, f"{file.read_text(encoding='utf-8')}- R3: Edit number {next(self.serial)}.\n")
        return {
            "list": "task list",
            "view": "task view change-5",
            "new": "task new another",
            "transition": "task transition change-1 requirements_designed",
            "check": "check",
        }[job]


class Remembering(OpenHarness):
    """The same tasks in the archive, each with a file and a decision, and one open task that edits such a file."""

    def add(self, task):
        folder = self.folder / f"docs/archived/task-packages/done-{task['number']}"
        info = (
            'id: DONE-{number}\ntitle: {title}\nstatus: archived\nupdated_at: "2026-01-01"\nfiles: [src/{number}.txt]\n'
            'history:\n  - {{at: "2026-01-01", by: race, event: imported, source: race, source_id: R-{number}, state: archived}}\n'
        )
        write(folder / "task-info.yaml", info.format_map(task))
        write(self.folder / f"src/{task['number']}.txt", "Code\n")
        for document, text in _DOCUMENTS.items():
            write(folder / f"{document}.md", text.format_map(task))

    def fill(self, tasks):
        super().fill(tasks)
        self.call("task", "new", "open")
        self.git("add", "-A")
        self.git("commit", "-q", "--no-verify", "-m", "Open a task")

    def warm_up(self):
        """`view` and `new` index only what they need."""
        subprocess.run([self.program, "memory", "search", QUERY], cwd=self.folder, check=True, capture_output=True)

    def command(self, job):
        if job == "view":
            write(self.folder / "src/5.txt", "Edited\n")
        return {
            "search": f"memory search {QUERY}",
            "view": "task view open",
            "new": f"task new {'-'.join(QUERY.split())}",
        }[job]


class Backlog(Contender):
    name = "Backlog.md"

    def set_up(self):
        # Its fastest settings: no remote, and no look at other branches.
        config = 'project_name: "race"\nstatuses: ["To Do", "In Progress", "Done"]\ndefault_status: "To Do"\n'
        write(self.folder / "backlog/config.yml", config + "remote_operations: false\ncheck_active_branches: false\n")

    def add(self, task):
        text = (
            "---\nid: TASK-{number}\ntitle: {title}\nstatus: To Do\nassignee: []\ncreated_date: '2026-01-01'\n"
            "labels: []\ndependencies: []\n---\n\n## Description\n\n{problem}\n\n{goal}\n\n## Acceptance Criteria\n"
            "<!-- AC:BEGIN -->\n- [ ] #1 {first}\n- [ ] #2 {second}\n<!-- AC:END -->\n\n## Implementation Plan\n\n"
            "{approach}\n\n{decision}\n\n{changes}\n\n{tests}\n"
        )
        write(self.folder / f"backlog/tasks/task-{task['number']} - Task-{task['number']}.md", text.format_map(task))

    def command(self, job):
        return {
            "search": f"search '{QUERY}' --plain --limit 10",
            "list": "task list --plain",
            "view": "task view 5 --plain",
            "new": "task create another --plain",
            "transition": "task edit 1 --status Done --plain",
        }.get(job)


class OpenSpec(Contender):
    name = "OpenSpec"

    def set_up(self):
        write(self.folder / "openspec/config.yaml", "schema: spec-driven\n")
        write(self.folder / "openspec/specs/.gitkeep", "")

    def add(self, task):
        requirement = (
            "### Requirement: {0}\nIt SHALL hold: {{{0}}}\n\n#### Scenario: it\n- **WHEN** run\n- **THEN** it holds\n\n"
        )
        files = {
            ".openspec.yaml": "schema: spec-driven\ncreated: 2026-01-01\n",
            "proposal.md": "# {title}\n\n## Why\n\n{problem}\n\n## What Changes\n\n- {goal}\n",
            "design.md": "## Context\n\n{approach}\n\n## Decisions\n\n{decision}\n",
            "tasks.md": "## 1. Work\n\n- [ ] 1.1 {changes}\n- [ ] 1.2 {tests}\n",
            f"specs/area-{task['number']}/spec.md": "## ADDED Requirements\n\n"
            + "".join(map(requirement.format, ("first", "second"))),
        }
        for name, text in files.items():
            write(self.folder / f"openspec/changes/change-{task['number']}/{name}", text.format_map(task))

    def command(self, job):
        return {
            "list": "list",
            "view": "show change-5 --no-interactive",
            "new": "new change another",
            "check": "validate --all --no-interactive",
        }.get(job)
