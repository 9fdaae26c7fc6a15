"""Runs one script, and writes down what it left."""

import os
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from openharness.evidence.journal import JOURNAL, RUNS_VARIABLE, read_run
from openharness.evidence.process import end_tree
from openharness.model.findings import refusal
from openharness.model.receipt import WorkflowRun
from openharness.model.workflow_layout import EARLIER_LIBRARY, LOGS, RWP
from openharness.repo.files import require_no_link, write_file
from openharness.repo.root import Place
from openharness.rwp import append_entry, artifact_entry
from openharness.rwp.interpreter import Interpreter

RUNS = "runs"
GRACE_SECONDS = 3
_STANDARD_ERROR = 2


class Launch(NamedTuple):
    workflow: str
    script: str  # An absolute path.
    arguments: Sequence[str]
    interpreter: Interpreter
    environment: Mapping[str, str]

    @property
    def is_in_a_check(self) -> bool:
        return RUNS_VARIABLE in self.environment


class Finished(NamedTuple):
    exit_code: int
    run: WorkflowRun
    folder: Path | None  # None if the run left nothing in it.


def run_script(place: Place, launch: Launch, *, keep_stdout_clear: bool) -> Finished:
    root = Path(place.top, place.root)
    folder = _new_run_folder(place)
    started: dict[str, object] = {
        "workflow": launch.workflow, "script": os.path.basename(launch.script), "folder": str(folder),
        "top": place.top, "root": place.root,
    }  # fmt: skip
    if launch.is_in_a_check:
        append_entry(launch.environment[RUNS_VARIABLE], started)
    environment = _environment(launch, root, folder)
    # Scripts written for the original tool declare nothing, and leave their files among the logs.
    logs = root / environment["RWP_LOGS_DIR"]
    before = _files(logs, but=folder.parent)
    command = [*launch.interpreter.command, launch.script, *launch.arguments]
    exit_code = _wait_for(command, root, environment, _STANDARD_ERROR if keep_stdout_clear else None)
    folder.mkdir(parents=True, exist_ok=True)  # The script may have cleared the logs.
    for path, state in sorted((_files(logs, but=folder.parent) | _files(folder, but=folder / JOURNAL)).items()):
        if before.get(path) != state:
            try:
                entry = artifact_entry(path)
            except OSError:  # Locked or removed meanwhile. It counts as omitted, and the script's result stands.
                entry = {}
            append_entry(folder / JOURNAL, entry)
    is_worth_keeping = launch.is_in_a_check or bool(os.listdir(folder))
    append_entry(folder / JOURNAL, {"exit_code": exit_code})
    run = read_run(started)
    if not is_worth_keeping:
        (folder / JOURNAL).unlink()
        folder.rmdir()
    return Finished(exit_code, run, folder if is_worth_keeping else None)


def _new_run_folder(place: Place) -> Path:
    require_no_link(place.top, path := f"{place.root}{LOGS}/{RUNS}")
    (runs := Path(place.top, path)).mkdir(parents=True, exist_ok=True)
    if not os.path.lexists(ignore_file := runs.parent / ".gitignore"):
        write_file(str(ignore_file), b"*\n")
    return Path(mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=runs))


def _environment(launch: Launch, root: Path, folder: Path) -> dict[str, str]:
    # Unbuffered, so that a script which runs out of time has still said what it did.
    defaults = {"RWP_LOGS_DIR": str(root / LOGS), "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8:surrogateescape"}
    importable = [Path(__file__).with_name("importable"), root / RWP, root / EARLIER_LIBRARY, root]
    search_path = [*(str(path) for path in importable if path.is_dir()), launch.environment.get("PYTHONPATH")]
    return {
        **defaults, **launch.environment, **launch.interpreter.variables,
        "PYTHONPATH": os.pathsep.join(filter(None, search_path)),
        "RWP_RUN_DIR": str(folder), "RWP_JOURNAL": str(folder / JOURNAL),
    }  # fmt: skip


def _files(folder: Path, *, but: Path) -> dict[str, tuple[int, int]]:
    """The time and size of each regular file below a folder."""
    found, waiting, skipped = {}, [str(folder)], str(but)
    while waiting:
        # Another run may be tidying up at the same time.
        with suppress(FileNotFoundError, NotADirectoryError, PermissionError), os.scandir(waiting.pop()) as entries:
            for entry in (entry for entry in entries if entry.path != skipped):
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
                elif entry.is_file(follow_symlinks=False):
                    found[entry.path] = (entry.stat().st_mtime_ns, entry.stat().st_size)
    return found


def _wait_for(command: list[str], root: Path, environment: Mapping[str, str], stdout: int | None) -> int:
    try:
        process = subprocess.Popen(command, cwd=root, env=environment, stdout=stdout)
    except OSError as error:
        raise refusal("file-error", command[0], cause=error.strerror) from None
    try:
        code = process.wait()
    except KeyboardInterrupt:
        # Ctrl-C has reached the script too, which may have a server to stop.
        with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
            process.wait(GRACE_SECONDS)
        end_tree(process)
        raise
    return code if code >= 0 else 128 - code  # As a shell reports a signal.
