"""Gives the program input past each stated limit, under a memory cap, and expects a quick refusal.

PYTHONPATH=tests python -m campaigns.limits
"""

import resource
import sys
from pathlib import Path

from project import ACTIVE
from sources import Source

from campaigns.forks import Fork, fresh_project

MIB = 1 << 20
CAP_MIB = 256  # Of address space, on top of what the loaded program has.
INFO, PLAN, EVIDENCE = (f"{ACTIVE}/fix/{name}" for name in ("task-info.yaml", "requirements.md", "evidence.md"))
ADVANCE, IMPORT = "task advance fix", "memory import ../source"
CARD, CHANGE = "../source/backlog/tasks/pk-1 - Card.md", "../source/openspec/changes/a"
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 25))


def huge(path):
    def arrange(project):
        project.write(path, "")
        with open(project.path / path, "wb") as file:
            file.truncate(4096 * MIB)

    return arrange


def holding(path, text):
    return lambda project: project.write(path, text)


def crowded(project):
    project.ok("task", "transition", "fix", "implementing")
    for number in range(50_001):
        project.write(f"many/{number % 100}/{number}", "")


def nearly_full(project):
    project.write(INFO, (text := project.read(INFO)) + "#" * (MIB - len(text) - 9) + "\n")


CASES = {
    "document of 4 GiB": (huge(PLAN), ADVANCE, "file-too-large"),
    "task-info of 4 GiB": (huge(INFO), ADVANCE, "file-too-large"),
    "config of 4 GiB": (huge(".harness/config.yaml"), ADVANCE, "file-too-large"),
    "evidence of 4 GiB": (huge(EVIDENCE), ADVANCE, "file-too-large"),
    "note of 4 GiB": (huge(f"{ACTIVE}/fix/note-20270101-000000-abcdef.md"), "brief fix", "file-too-large"),
    "agent settings of 4 GiB": (huge(".mcp.json"), "init --agent claude", "file-too-large"),
    "a write past the limit": (nearly_full, ADVANCE, "file-too-large"),
    "YAML 500,000 deep": (holding(INFO, "a: " + "[" * 500_000), ADVANCE, "yaml-invalid"),
    "YAML aliases": (holding(INFO, ALIASES), ADVANCE, "yaml-invalid"),
    "YAML of 300,000 values": (holding(INFO, "a: [" + "b," * 300_000 + "]"), ADVANCE, "yaml-invalid"),
    "quotes 500,000 deep": (holding(PLAN, "> " * 500_000 + "a"), ADVANCE, "too-deep"),
    "lists 500,000 deep": (holding(PLAN, "- " * 500_000 + "a"), ADVANCE, "too-deep"),
    "footprint of 50,001": (crowded, "task verify fix", "footprint-too-large"),
    "note of 100,000 characters": (lambda project: None, "task note fix " + "a" * 100_000, "note-empty"),
    "imported card of 4 GiB": (huge(CARD), IMPORT, "file-too-large"),
    "imported YAML of 1 MiB": (holding(CARD, "---\n" + "a: b\n" * 200_000 + "---\n"), IMPORT, "file-too-large"),
    "imported text of 8 MiB": (holding(f"{CHANGE}/proposal.md", "- a\n" * 2 * MIB), IMPORT, "import-kept-only"),
    "imported folder 100 deep": (holding(f"{CHANGE}/{'a/' * 100}b.md", "c"), IMPORT, "import-left-out"),
}


def cap_memory():
    cap = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + CAP_MIB * MIB
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))


def past_the_limit(project, name):
    arrange, command, code = CASES[name]
    project.small()
    (source := Source(project.path.parent / "source")).board()
    source.change("a")
    arrange(project)
    ended = Fork(project, command.split(), cap_memory).wait()
    assert f'"code": "{code}"' in ended.text, ended.text[-300:]
    return ended


if __name__ == "__main__":
    for name in sys.argv[1:] or CASES:
        with fresh_project() as project:
            ended = past_the_limit(project, name)
        print(f"{name:28} {ended.cpu_seconds:5.2f} CPU-seconds {ended.peak_mib:4.0f} MiB", flush=True)
