"""A replay that goes hunk by hunk, and the command that mends a killed one."""

from project import PROGRAM
from test_replay import finish, with_more_than_git_holds

from campaigns.scenarios import Scenario


def pull_request(repo, check="grep fixed app.txt"):
    """It edits, adds and deletes a file, and puts a file where a folder was."""
    repo.write("gone.txt", "Old.\n")
    repo.write("data/old.txt", "Old.\n")
    repo.save()
    repo.branch()
    repo.git("rm", "-rq", "gone.txt", "data")
    finish(repo, check, **{"app.txt": with_more_than_git_holds(repo), "new/file.txt": "New.\n", "data": "New.\n"})


def killed(repo):
    pull_request(repo, "grep fixed app.txt || kill -9 $PPID")
    assert repo.spawn(*PROGRAM, "audit", "main..HEAD", "--replay").code == -9


SCENARIOS = {
    "replay-deep": Scenario("audit main..HEAD --deep 60", pull_request),
    "restore": Scenario("audit --restore", killed),
}
