"""Twenty commands write to one task at once, and every one of them must be found afterwards.

PYTHONPATH=tests python -m campaigns.writers [ROUNDS]
"""

import sys

from test_reviews import awaiting, opinion

from campaigns.forks import Fork, fresh_project

WRITERS = 20


def race(project):
    awaiting(project)
    kinds = [
        lambda mark: (*opinion("agent")[:-1], f"Read {mark}."),
        lambda mark: ("task", "note", "fix", f"Tried {mark}."),
        lambda mark: (*opinion("agent", verdict="fail")[:-1], f"Disliked {mark}."),
        lambda mark: ("task", "new", mark),
    ]
    commands = {f"w{at:02}x": kinds[at % 4](f"w{at:02}x") for at in range(WRITERS - 3)}
    commands |= {f"{key}: mine": ("task", "set", "fix", f"{key}=mine") for key in ("owner", "priority")}
    commands["event: run"] = ("task", "verify", "fix")
    runs_before = project.read(project.file("task-info.yaml")).count("event: run")
    for ended in [fork.wait() for fork in [Fork(project, words) for words in commands.values()]]:
        assert set(ended.codes) <= {"review-needed", "human-review-needed", "review-failed"}, ended.text
    written = "".join(content.decode() for content in project.contents().values())
    assert [mark for mark in commands if mark not in written] == []
    history = project.read(project.file("task-info.yaml"))
    assert (history.count("event: review"), history.count("event: run")) == (9, runs_before + 1)
    assert project.ok("check")["checked"] == 5


if __name__ == "__main__":
    for _ in range(rounds := int((sys.argv[1:] or [10])[0])):
        with fresh_project() as project:
            race(project)
    print(f"{rounds} rounds of {WRITERS} writers lost nothing")
