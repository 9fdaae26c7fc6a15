"""Runs one script under its shell, with its output going straight to a log file."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import IO, cast

_POLL_SECONDS = 0.25
_PWSH_BEFORE = "$ErrorActionPreference = 'Stop'\n$PSNativeCommandUseErrorActionPreference = $true\n"
_PWSH_AFTER = "\nif (Test-Path -LiteralPath variable:\\LASTEXITCODE) { exit $LASTEXITCODE }\n"


def run_script(
    shell: str, script: str, folder: Path, environment: Mapping[str, str], log: Path, timeout: float,
    on_tick: Callable[[float], None],
) -> int | None:  # fmt: skip
    """The exit code, or None after a time-out. Nothing that the script started outlives it."""
    command = _command(shell, script, log)
    with _guard() as enlist:
        with log.open("wb") as output:
            process = subprocess.Popen(
                command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=subprocess.STDOUT,
                start_new_session=True, preexec_fn=enlist,
            )  # fmt: skip
        try:
            return wait_for(process, timeout, on_tick)
        finally:
            end_tree(process)


def wait_for(process: "subprocess.Popen[bytes]", timeout: float, on_tick: Callable[[float], None]) -> int | None:
    # `wait` with a time limit polls, and would notice the end up to 50 ms late.
    (waiter := Thread(target=process.wait, daemon=True)).start()
    started = time.monotonic()
    while waiter.is_alive() and (elapsed := time.monotonic() - started) < timeout:
        on_tick(elapsed)
        waiter.join(min(_POLL_SECONDS, timeout - elapsed))
    return process.returncode


@contextmanager
def _guard() -> Iterator[Callable[[], object] | None]:
    """After `kill -9` no code of ours runs, but our end of a pipe closes, and a shell is waiting for that.

    The script's process names itself to that shell before it starts, so there is no moment at which it is unknown.
    """
    if sys.platform == "win32":
        yield None
        return
    command, nowhere = ["/bin/sh", "-c", "read -r group && { read -r _; kill -s KILL -- -$group; }"], subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, start_new_session=True
    ) as guard:
        pipe = cast(IO[bytes], guard.stdin).fileno()
        yield lambda: os.write(pipe, b"%d\n" % os.getpid())
        guard.kill()  # Not after Ctrl-C, which may have come in the middle of our own clean-up.


def _command(shell: str, script: str, log: Path) -> list[str]:
    if shell == "pwsh":
        (file := log.with_suffix(".ps1")).write_text(_PWSH_BEFORE + script + _PWSH_AFTER, encoding="utf-8-sig")
        program = shutil.which("pwsh") or shutil.which("powershell") or "pwsh"
        return [program, "-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", "-File", str(file)]
    (file := log.with_suffix(".sh")).write_text(f"{script}\n", encoding="utf-8", newline="\n")
    return [bash_program(), "--noprofile", "--norc", "-eo", "pipefail", file.as_posix()]


def bash_program() -> str:
    if sys.platform != "win32":
        return "bash"
    # The `bash` on a Windows PATH is usually WSL's, which sees another file system.
    helpers = subprocess.run(["git", "--exec-path"], capture_output=True, encoding="utf-8", check=False).stdout.strip()
    return str(Path(helpers).parents[2] / "bin" / "bash.exe")


def end_tree(process: "subprocess.Popen[bytes]") -> None:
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
