"""Starts a server on a free loopback port, asks it for one page, and stops it."""

from __future__ import annotations

import argparse
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import quote

from openharness.rwp import observe, run_folder

HOST = "127.0.0.1"
SAMPLE = [sys.executable, str(Path(__file__).with_name("_sample_server.py"))]


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--path", default="/health", help="the page to ask for (%(default)s)")
    parser.add_argument("--status", type=int, default=200, help="the status it must have (%(default)s)")
    parser.add_argument("--expect", help="text that it must contain")
    parser.add_argument("--wait", type=float, default=20, help="seconds for the server to answer (%(default)s)")
    parser.add_argument("command", nargs="*", default=SAMPLE, help="after --, what starts the server on {port}")
    options = parser.parse_args()

    port, log = free_port(), run_folder() / "server.log"
    program, *arguments = (word.replace("{port}", str(port)) for word in options.command)
    if not (found := shutil.which(program)):
        return f"{program} was not found"
    with log.open("wb") as output:
        server = subprocess.Popen(
            [found, *arguments], env={**os.environ, "PORT": str(port)}, stdin=subprocess.DEVNULL, stdout=output,
            stderr=subprocess.STDOUT, start_new_session=True,
        )  # fmt: skip
    try:
        problem = wait_until_listening(server, port, options.wait) or judge_answer(port, options)
    except (OSError, HTTPException) as error:
        problem = f"the request failed: {error!r}"
    finally:
        stop(server)
    if problem:
        sys.stderr.writelines(log.read_text(encoding="utf-8", errors="replace").splitlines(keepends=True)[-20:])
    return problem


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


def wait_until_listening(server: subprocess.Popen[bytes], port: int, seconds: float) -> str | None:
    deadline = time.monotonic() + seconds
    while server.poll() is None:
        with suppress(OSError), socket.create_connection((HOST, port), timeout=1):
            return None
        if time.monotonic() > deadline:
            return f"the server did not listen within {seconds:g} seconds"
        time.sleep(0.02)
    return f"the server exited with code {server.returncode} before it listened"


def judge_answer(port: int, options: argparse.Namespace) -> str | None:
    with closing(HTTPConnection(HOST, port, timeout=options.wait)) as connection:
        connection.request("GET", quote("/" + options.path.lstrip("/"), safe="/?&=%+:,@"))
        response = connection.getresponse()
        body = response.read()
    (run_folder() / "response.body").write_bytes(body)
    observe("request", f"GET {options.path}")
    observe("status", response.status)
    observe("content type", response.headers.get_content_type())
    has_text = (options.expect or "").encode() in body
    if options.expect:
        observe(f"contains {options.expect}", has_text)
    if response.status != options.status:
        return f"the status is {response.status}, not {options.status}"
    return None if has_text else f"the answer does not contain {options.expect!r}"


def stop(server: subprocess.Popen[bytes]) -> None:
    """With its children: `npm start` and the like only launch the real server."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(server.pid)], capture_output=True, check=False)
    else:
        for ending in (signal.SIGTERM, signal.SIGKILL):
            with suppress(ProcessLookupError, PermissionError, subprocess.TimeoutExpired):
                os.killpg(server.pid, ending)
                server.wait(2)
    server.wait()


if __name__ == "__main__":
    sys.exit(main())
