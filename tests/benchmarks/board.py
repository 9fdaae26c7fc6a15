"""Times `board` as a project grows, and its page in Chromium. Prints Markdown."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from contenders import _DOCUMENTS, OpenHarness, Texts, write
from race import ENVIRONMENT

from openharness.model.evidence_file import parse_evidence
from openharness.model.seals import seal

# Until the next frame is painted.
STEP = """async (hash) => {
  const started = performance.now();
  await new Promise((done) => { addEventListener("hashchange", done, { once: true }); location.hash = hash; });
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started;
}"""
VIEWS = ("waiting", "graph", "archive", "decisions", "time", "board", "task?id=TASK-00000005")


def fill(ours, texts, count):
    """A fifth are open and depend on each other; the rest were verified and have landed. Each has its own text."""
    ours.set_up()
    ours.git("commit", "-q", "--allow-empty", "-m", "Start")
    documents = {f"{name}.md": text.replace("make test-", "echo ") for name, text in _DOCUMENTS.items()}
    first, models = texts.task(0), {}
    for name, shelf, state in (
        ("done", "archived/task-packages", "archived"),
        ("open", "task-packages", "implementing"),
    ):
        ours.call("task", "new", name, "--title", "TITLE")
        for file, text in documents.items():
            write(ours.folder / f"docs/task-packages/{name}/{file}", text.format_map(first))
        write(ours.folder / "code.txt", name)
        ours.call("task", "advance", name, "--to", state)
        folder = ours.folder / f"docs/{shelf}/{name}"
        models[name] = (folder.parent, {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()})
        shutil.rmtree(folder)
    for number in range(1, count + 1):
        shelf, model = models["done" if number % 5 else "open"]
        task = texts.task(number)
        files = {file: text.format_map(task) for file, text in documents.items()}
        info, evidence = model["task-info.yaml"], model["evidence.md"]
        changes = {seal(model[file]): seal(text) for file, text in files.items()}
        changes |= {info.split("id: ")[1].split()[0]: f"TASK-{number:08}", "TITLE": task["title"]}
        for old, new in changes.items():
            info, evidence = info.replace(old, new), evidence.replace(old, new)
        info = info.replace(*(parse_evidence(text.encode(), "")["seal"] for text in (model["evidence.md"], evidence)))
        info += f"line: line-{number % 7}\n" + f"depends_on: [task-{number // 10 * 5 or 1}]\n" * (number % 5 == 0)
        for file, text in (files | {"task-info.yaml": info, "evidence.md": evidence}).items():
            write(shelf / f"task-{number}" / file, text)
    ours.git("add", "-A")
    ours.git("commit", "-q", "--no-verify", "-m", "Tasks")


def cost(folder):
    """Seconds, CPU seconds and peak megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "openharness", "board"], cwd=folder, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    megabytes = usage.ru_maxrss / (1024 * 1024 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes


def in_browser(file):
    """Milliseconds to load, for the slowest view, for the first search, and for the next."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(file.as_uri())
        loaded = page.evaluate("new Promise((done) => requestAnimationFrame(() => done(performance.now())))")
        slowest = max(page.evaluate(STEP, view) for view in VIEWS)
        return loaded, slowest, page.evaluate(STEP, "archive?q=index"), page.evaluate(STEP, "archive?q=user order")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, nargs="*", default=[10, 1000, 5000])
    parser.add_argument("--corpus", help="a folder of Markdown files to take the tasks' text from")
    parser.add_argument("--keep", type=Path, help="a folder to keep the projects in, and to reuse them from")
    options = parser.parse_args()
    os.environ.update(ENVIRONMENT)
    print("| Tasks | Warm | No cache | Peak memory | File | Load | Slowest view | First search | Next search |")
    print("|" + " --- |" * 9)
    with tempfile.TemporaryDirectory() as scratch:
        for count in options.tasks:
            if not (folder := Path(options.keep or scratch, str(count)).resolve()).exists():
                fill(OpenHarness("", folder), Texts(options.corpus), count)
                time.sleep(3)  # Files written a moment ago are read again, whatever the cache holds.
            shutil.rmtree(folder / ".harness/local", ignore_errors=True)
            cold = cost(folder)
            warm = [statistics.median(each) for each in zip(*(cost(folder) for _ in range(3)), strict=True)]
            file = folder / ".harness/local/board.html"
            cells = [f"{seconds:.2f} s ({cpu:.2f})" for seconds, cpu, _ in (warm, cold)]
            cells += [f"{cold[2]:.0f} MB", f"{file.stat().st_size / 1e6:.1f} MB"]
            cells += [f"{each:.0f} ms" for each in in_browser(file)]
            print(f"| {count:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
