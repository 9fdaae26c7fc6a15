"""The builder's parent. It ends all that the builder started, once the builder exits or the loop dies.

Its standard input is a pipe that the loop holds: a byte asks it to stop, and the end means that the loop is dead.
Its arguments are the file to give the builder as input, and the builder's command line.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

NOT_STARTED = 127
_PR_SET_CHILD_SUBREAPER = 36
_SWEEPS = 20


def _end_descendants() -> None:
    # Several sweeps, since one may start another while it is being ended.
    for _ in range(_SWEEPS):
        alive = False
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                alive |= child.status() != psutil.STATUS_ZOMBIE
                child.kill()
        if not alive:
            return


def _obey(over: threading.Event, orphaned: threading.Event) -> None:
    if os.read(0, 1):
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                child.terminate()
        os.read(0, 1)
    orphaned.set()
    over.set()


def main() -> None:
    if sys.platform == "linux":
        import ctypes

        # A daemon whose parent has gone becomes our child, and so can still be found.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    # Scripts tidy up with `kill 0`, which reaches us too. A handler, unlike ignoring, is not inherited.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: None)
    try:
        with open(sys.argv[1], "rb") as prompt:
            builder = subprocess.Popen(sys.argv[2:], stdin=prompt)
    except OSError as error:
        os.write(2, f"{error}\n".encode(errors="replace"))
        os._exit(NOT_STARTED)
    over, orphaned = threading.Event(), threading.Event()

    def wait() -> None:
        builder.wait()
        over.set()

    threading.Thread(target=_obey, args=[over, orphaned], daemon=True).start()
    threading.Thread(target=wait, daemon=True).start()
    over.wait()
    _end_descendants()
    if orphaned.is_set() and sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)  # Otherwise the loop does this.
    code = builder.wait()
    os._exit(code if code >= 0 else 128 - code)


if __name__ == "__main__":
    main()
