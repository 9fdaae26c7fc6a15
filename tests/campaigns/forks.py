"""Runs the program in forks of this process, which has already imported it."""

import ctypes
import json
import os
import pkgutil
import signal
import sys
import tempfile
import time
import traceback
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import pytest
from conftest import isolate
from project import Project

import openharness
from openharness.cli import main

_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, _CAPABILITY_VERSION_3 = 24, 1, 0x20080522


def memory_file():
    """A descriptor that stays writable when the temporary folder's disk is full."""
    with tempfile.TemporaryFile(dir="/dev/shm") as file:
        return os.dup(file.fileno())


class Ended(NamedTuple):
    code: int  # Negative for a signal.
    text: str
    peak_mib: float
    cpu_seconds: float

    @property
    def codes(self):
        return [item["code"] for item in json.loads(self.text)["findings"]]


@cache
def warm_up():
    for area in ("tasks", "team", "audit", "agents", "gates", "repo", "evidence", "model", "cli", "memory.importing"):
        for module in pkgutil.iter_modules([f"{openharness.__path__[0]}/{area.replace('.', '/')}"]):
            import_module(f"openharness.{area}.{module.name}")
    for library in ("jsonschema", "markdown_it", "ruamel.yaml", "psutil", "pathspec", "tomlkit"):
        import_module(library)


class Fork:
    def __init__(self, project, words, prepare=lambda: None):
        warm_up()
        self.output = memory_file()
        # A Ctrl-C that came before the `try` would send the child through the parent's clean-up.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        self.pid = os.fork()
        if self.pid:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            return
        try:
            os.chdir(project.path)
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            os.dup2(self.output, 1)
            os.dup2(self.output, 2)
            sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, os.fdopen(1, "w"), os.fdopen(2, "w")
            sys.argv = ["openharness", "--json", *map(str, words)]
            signal.signal(signal.SIGINT, signal.default_int_handler)
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            signal.alarm(100)
            prepare()
            main.run()
        except KeyboardInterrupt:  # Before the command began, or after it had ended.
            os._exit(130)
        except BaseException:
            os.write(2, traceback.format_exc().encode())
        finally:
            os._exit(70)

    def wait(self):
        _pid, status, used = os.wait4(self.pid, 0)
        with open(self.output, "rb") as output:
            output.seek(0)
            text = output.read().decode()
        return Ended(os.waitstatus_to_exitcode(status), text, used.ru_maxrss / 1024, used.ru_utime + used.ru_stime)


def obey_permissions():
    """Root writes to a read-only folder unless it gives that up, for itself and for what it starts."""
    if os.getuid() == 0:
        libc = ctypes.CDLL(None)
        assert libc.prctl(_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, 0, 0, 0) == 0
        assert libc.capset((ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()) == 0


def survivors(project, patience=5):
    """The commands of the processes that are still at work in the project, once they have had time to end."""
    deadline = time.monotonic() + patience
    while True:
        found = []
        for pid in filter(str.isdigit, os.listdir("/proc")):
            with suppress(OSError):
                if f"{os.readlink(f'/proc/{pid}/cwd')}/".startswith(f"{project.path}/"):
                    found.append(Path(f"/proc/{pid}/cmdline").read_text().replace("\0", " "))
        if not found or time.monotonic() > deadline:
            return found
        time.sleep(0.01)


@contextmanager
def fresh_project():
    """Outside pytest: an initialised repository, as the `repo` fixture gives."""
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        isolate(monkeypatch, Path(folder))
        project = Project.create(Path(folder).resolve() / "repo", "--template=")
        project.ok("init")
        project.save("Set up")
        yield project
