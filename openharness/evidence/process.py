"""Runs one script under its shell, with its output going straight to a log file."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from threading import Thread
from typing import IO

from openharness.evidence import supervisor

_POLL_SECONDS = 0.25
GRACE_SECONDS = 2
_PWSH_LAUNCHER = Path(__file__).with_name("run_check.ps1")


def run_script(
    shell: str, script: str, folder: Path, environment: Mapping[str, str], log: Path, timeout: float,
    on_tick: Callable[[float], None], *, keep_daemons: bool = False,
) -> int | None:  # fmt: skip
    """Returns the exit code, or None after a time-out. Nothing that the script started outlives it."""
    command = _command(shell, script, log)
    with log.open("wb") as output:
        process = start_supervised(command, folder, environment, Path(os.devnull), output, keep_daemons=keep_daemons)
    try:
        return wait_for(process, timeout, on_tick)
    finally:
        end_supervised(process)


def start_supervised(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], input_file: Path, output: IO[bytes] | int,
    *, keep_daemons: bool = False,
) -> subprocess.Popen[bytes]:  # fmt: skip
    psutil = find_spec("psutil")
    libraries = Path(psutil.origin).parents[1] if psutil and psutil.origin else ""
    daemons = supervisor.KEEP_DAEMONS if keep_daemons else supervisor.END_DAEMONS
    return subprocess.Popen(
        [sys.executable, "-I", "-S", supervisor.__file__, libraries, daemons, input_file, *command],
        bufsize=0, cwd=folder, env=environment, stdin=subprocess.PIPE, stdout=output, stderr=subprocess.STDOUT,
        start_new_session=True,
    )  # fmt: skip


def end_supervised(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin
    with suppress(OSError, subprocess.TimeoutExpired):
        process.stdin.close()
        process.wait(GRACE_SECONDS)
    end_tree(process)


def wait_for(process: subprocess.Popen[bytes], timeout: float, on_tick: Callable[[float], None]) -> int | None:
    # `wait` with a time limit polls, and would notice the end up to 50 ms late.
    (waiter := Thread(target=process.wait, daemon=True)).start()
    started = time.monotonic()
    while waiter.is_alive() and (elapsed := time.monotonic() - started) < timeout:
        on_tick(elapsed)
        waiter.join(min(_POLL_SECONDS, timeout - elapsed))
    return process.returncode


def _command(shell: str, script: str, log: Path) -> list[str]:
    if shell == "pwsh":
        (file := log.with_suffix(".ps1")).write_text(f"{script}\n", encoding="utf-8-sig")
        if not (program := shutil.which("pwsh") or shutil.which("powershell")):
            raise FileNotFoundError("PowerShell is not installed")
        return [
            program,
            "-NoProfile",
            "-NonInteractive",
            "-ExecutionPolicy",
            "Bypass",
            "-File",
            str(_PWSH_LAUNCHER),
            str(file),
        ]
    (file := log.with_suffix(".sh")).write_text(f"{script}\n", encoding="utf-8", newline="\n")
    return [bash_program(), "--noprofile", "--norc", "-eo", "pipefail", file.as_posix()]


def bash_program() -> str:
    if sys.platform != "win32":
        return "bash"
    # The `bash` on a Windows PATH is usually WSL's, which sees another file system.
    helpers = subprocess.run(["git", "--exec-path"], capture_output=True, encoding="utf-8", check=False).stdout.strip()
    return str(Path(helpers).parents[2] / "bin" / "bash.exe")


def end_tree(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        import psutil

        # A child may have left the process group.
        with suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
        process.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
