"""Times `route` and the scans as whole commands: python tests/benchmarks/advice.py TREE"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

SKILL = (
    "---\nname: s\ndescription: A skill.\n---\n"
    + "Read the notes, then run `pytest -q` and\nreport.\n\n```sh\ngit status\n```\n\n" * 50
)


def timed(label, folder, *arguments, runs=5):
    wall, cpu = [], []
    for _ in range(runs):
        before, started = sum(psutil.Process().cpu_times()[2:4]), time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-P", "-m", "openharness", *arguments, "--json"], cwd=folder, capture_output=True
        )
        wall.append(time.perf_counter() - started)
        cpu.append(sum(psutil.Process().cpu_times()[2:4]) - before)
    files = json.loads(done.stdout).get("files", "")
    print(f"{label}: {statistics.median(wall):.2f} s, {statistics.median(cpu):.2f} s of CPU {files}")


with tempfile.TemporaryDirectory() as scratch:
    for number in range(500):
        (skill := Path(scratch, "skills", f"s{number}")).mkdir(parents=True)
        (skill / "SKILL.md").write_text(SKILL)
        (skill / "run.py").write_text("print('hello')\n" * 200)
    Path(scratch, "tools.json").write_text(
        json.dumps([{"name": f"get_{at}", "description": "Gets a row."} for at in range(1000)])
    )
    timed("start-up alone", scratch, "scan", "tools", "absent")
    timed("route, a sentence", scratch, "route", "Fix the bug, then deploy it")
    timed("route, 20,000 characters", scratch, "route", "把旧的数据删除发送修改" * 1800)
    timed("route, with this project's memory", Path(__file__).parents[2], "route", "Fix the hook's audit")
    timed("scan skill, one", scratch, "scan", "skill", "skills/s0")
    timed("scan skill, 500", scratch, "scan", "skill", "skills", runs=3)
    timed("scan tools, 1,000", scratch, "scan", "tools", "tools.json")
    timed("scan secrets", sys.argv[1], "scan", "secrets", ".", runs=3)
