"""What the proof says of real commits that change source and tests, and what it costs.

    python tests/benchmarks/honest_work.py FOLDER [--commits 10] [--deep SECONDS]

FOLDER holds clones that can be thrown away, each with its dependencies installed (for Python, in `.venv`). The suite is
what `git config benchmark.suite` says, or else what `init` detects. Each commit becomes a task with one requirement,
whose check is the suite. A refusal is answered as its `Next:` line says, by declaring a change of behaviour or a
refactor; whether that was true of the commit has to be read from the commit.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from openharness.model.policy import Policy
from openharness.repo.git import Git
from openharness.runners.managers.project import read_project
from openharness.syntax.changes import SourceChange
from openharness.syntax.source import language_of, parse

PROGRAM = [sys.executable, "-P", "-m", "openharness"]
IS_TEST = Policy("", {}).is_test


class Clone:
    def __init__(self, path):
        self.path = path
        self.environment = os.environ | {"PATH": f"{path / '.venv/bin'}{os.pathsep}{os.environ['PATH']}"}
        self.suite = self.run("git", "config", "benchmark.suite").stdout.strip() or read_project(Git(str(path))).suite

    def run(self, *command):
        return subprocess.run(
            command,
            cwd=self.path,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )

    def git(self, *arguments):
        done = self.run("git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com", *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def task(self, *arguments):
        started = time.monotonic()
        answer = json.loads(self.run(*PROGRAM, "task", *arguments, "--json").stdout)
        return answer, time.monotonic() - started

    def commits(self):
        """Yields, newest first, the commits that change both source and tests."""
        for commit in self.git("rev-list", "--no-merges", "--min-parents=1", "origin/HEAD").split():
            paths = self.git("diff-tree", "-r", "--name-only", f"{commit}^", commit).split("\n")
            sources = [path for path in paths if language_of(path) and not IS_TEST(path)]
            has_inline_tests = "+    #[test]" in self.git("diff-tree", "-p", f"{commit}^", commit, "--", "*.rs")
            if (has_inline_tests or any(map(IS_TEST, paths))) and any(
                self.changes_code(commit, path) for path in sources
            ):
                yield commit

    def changes_code(self, commit, path):
        old, new = (
            parse(path, self.run("git", "show", f"{revision}:{path}").stdout.encode())
            for revision in (f"{commit}^", commit)
        )
        return old and new and SourceChange(old, new).changes_code

    def start(self, commit):
        """Leaves the commit's work uncommitted, on top of a new task."""
        self.git("checkout", "--force", "-B", "benchmark", f"{commit}^")
        self.git("clean", "-fdq", "--exclude=.venv", "--exclude=node_modules")
        shutil.rmtree(self.path / ".harness", ignore_errors=True)
        (self.path / ".harness").mkdir()
        (self.path / ".harness/config.yaml").write_text(f"default_branch: benchmark\nsuite: {json.dumps(self.suite)}\n")
        self.git("add", "-f", ".harness/config.yaml")
        self.git("commit", "-q", "--no-verify", "-m", "Set up")
        self.task("new", "t", "--type", "mechanical", "--requirement", f"Do this: {self.subject(commit)}")
        self.git("cherry-pick", "--no-commit", commit)

    def subject(self, commit):
        return self.git("log", "-1", "--format=%s", commit)

    def plain_seconds(self):
        """Returns None if the tests fail here. The first run builds, as an author's own would have."""
        for _ in range(2):
            self.run("go", "clean", "-testcache") if (self.path / "go.mod").exists() else None
            started = time.monotonic()
            if self.run("bash", "-c", self.suite).returncode:
                return None
        self.run("go", "clean", "-testcache") if (self.path / "go.mod").exists() else None
        return time.monotonic() - started


def try_commit(clone, commit, deep):
    clone.start(commit)
    if (plain := clone.plain_seconds()) is None:
        return None
    options, declared = ["--deep", str(deep)] * bool(deep), []
    answer, seconds = clone.task("advance", "t", *options)
    first = [item["message"] for item in answer["findings"] if item["severity"] == "error"]
    for _ in range(2):
        if "--changes" in (answer["next"] or "") and "refactor" not in declared:
            declared.append("changes")
            answer, seconds = clone.task("advance", "t", "--changes", "As upstream did.", *options)
        elif "--refactor" in (answer["next"] or ""):
            declared.append("refactor")
            clone.task("amend", "t", "--refactor", "--reason", "As upstream did.")
            answer, seconds = clone.task("advance", "t", *options)
    task = answer["task_package"]
    concerns = [each for each in task.get("concerns", []) if each["code"] not in ("behaviour-declared", "amended")]
    proof = task["requirements"][0]["proof"] if "requirements" in task else "none"
    return {
        "commit": commit[:8], "subject": clone.subject(commit), "plain": plain, "seconds": seconds, "declared": declared,
        "proof": proof, "refused": [item["message"] for item in answer["findings"] if item["severity"] == "error"],
        "first": first, "concerns": concerns, "untried": task.get("untried") or ["weak"] * (proof == "untried" and answer["ok"]),
    }  # fmt: skip


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--commits", type=int, default=10, help="how many from each clone")
    parser.add_argument("--deep", type=float, default=0)
    parser.add_argument("--only", default="", help="a clone's name, or the start of a commit's id")
    options = parser.parse_args()
    rows = []
    for path in sorted(each.resolve() for each in options.folder.iterdir() if (each / ".git").exists()):
        clone, own, failing = Clone(path), [], 0
        one = clone.run("git", "rev-parse", "--quiet", "--verify", f"{options.only}^{{commit}}").stdout.split()
        for commit in clone.commits() if options.only in path.name else one:
            if len(own) == options.commits or failing == 2 * options.commits:
                break
            row = try_commit(clone, commit, options.deep)
            failing += row is None
            own += [row] if row else []
            show(path.name, row) if row else None
        summarise(f"{path.name} ({failing} commits left out, whose tests fail here)", own)
        rows += own
    summarise("all", rows)


def show(name, row):
    times = f"{row['plain']:.1f} s, {row['seconds']:.1f} s"
    print(
        f"{name} {row['commit']} {row['proof']:8}{times:16}{'+'.join(row['declared']):9}{row['subject'][:70]}",
        flush=True,
    )
    for text in dict.fromkeys(
        [*row["first"][:2], *row["refused"][:2], *row["untried"], *(each["message"] for each in row["concerns"])]
    ):
        print(f"      {text[:260]}", flush=True)


def summarise(name, rows):
    if rows:
        counts = {key: sum(bool(row[key]) for row in rows) for key in ("refused", "concerns", "untried")}
        counts |= {kind: sum(kind in row["declared"] for row in rows) for kind in ("changes", "refactor")}
        counts["within the cost goal"] = sum(row["seconds"] <= 1.25 * row["plain"] + 3 for row in rows)
        plain, seconds = (statistics.median(row[key] for row in rows) for key in ("plain", "seconds"))
        print(
            f"== {name}: {len(rows)} commits; {counts}; median {plain:.1f} s plain, {seconds:.1f} s proved", flush=True
        )


if __name__ == "__main__":
    main()
