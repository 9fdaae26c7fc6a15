"""npm, pnpm and Yarn, which start the JavaScript runners. The hooks for those are in `hooks/node/`."""

import json
import re
from collections import Counter

from openharness.runners.base import HOOKS, Launch, TestRunner


def _package_settings(text: str) -> object:
    package = json.loads(text or "{}")
    return package.get("scripts", {}).get("test"), package.get("jest"), package.get("mocha")


class Npm(TestRunner):
    marks = ("No projects matched", "None of the selected packages")
    summary = r'No projects matched the filters|None of the selected packages has a "test'
    settings = {"package.json": _package_settings}

    def prepare(self, launch: Launch) -> None:
        preload = json.dumps((HOOKS / "node" / "preload.cjs").as_posix(), ensure_ascii=False)
        launch.prepend("NODE_OPTIONS", f"--require {preload}", " ", ("node",))

    def count(self, found: re.Match[str]) -> Counter[str]:
        return Counter()
