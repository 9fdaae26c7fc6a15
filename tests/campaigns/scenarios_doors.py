"""The writing commands of the board, the digest, claims and the other clients' wiring."""

import shutil

from campaigns.scenarios import Scenario, bare


def orphaned(repo):
    repo.small()
    repo.ok("task", "claim", "fix", "--worker", "one", "--allow", "app.txt")
    shutil.rmtree(repo.path / "docs/task-packages/fix")


def all_wired(repo):
    bare(repo)
    repo.write(".codex/config.toml", '# Ours.\nmodel = "x"\n')
    repo.ok("init", "--agent", "all")


def with_board(repo):
    repo.small()
    repo.ok("board", "--output", "site/board.html")
    repo.small("later")


SCENARIOS = {
    "board": Scenario("board", lambda repo: repo.verified()),
    "board-output": Scenario("board --output site/board.html", with_board),
    "digest": Scenario("digest", lambda repo: repo.small()),
    "release-orphan": Scenario("task release fix", orphaned),
    "init-codex-cursor": Scenario("init --agent codex --agent cursor", bare, "by part"),
    "uninstall-one": Scenario("uninstall --agent codex", all_wired, "by part"),
}
