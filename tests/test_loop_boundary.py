"""What a builder may and may not change."""

import pytest
from governed import OURS, attended, by_round, frozen, loop, task, verified  # noqa: F401
from project import ACTIVE, Project, codes

FIX, PACKAGE = "echo fixed > app.txt", f"{ACTIVE}/fix"
REWORD = f"sed s/fixed/broken/ {PACKAGE}/verification-design.md > t && mv t {PACKAGE}/verification-design.md"
COMMIT = "git add -A && git commit -q --no-verify -m Work"


@pytest.mark.parametrize(
    "breaches",
    [
        {
            REWORD: "verification-design.md is sealed",
            "echo hidden > .gitignore; touch hidden": ".gitignore decides what git",
            "echo hidden >> .git/info/exclude": ".git/info/exclude sets how git works",
            "rm tests/case.txt": "tests/case.txt is a test, and was deleted",
            f"mkdir {ACTIVE}/other; touch {ACTIVE}/other/requirements.md": "belongs to another task",
        },
        {
            f"{REWORD}; {OURS} task amend fix --reason Easier": "task-info.yaml was changed by more than",
            "mkdir -p sub/.harness; echo 'prove: off' > sub/.harness/config.yaml": "sub/.harness/config.yaml is the policy",
        },
        {
            f"echo 'depends_on: [x]' >> {PACKAGE}/task-info.yaml": "task-info.yaml",
            "git config core.hooksPath /nowhere": ".git/config",
        },
        {
            f"{OURS} task advance fix --to archived": "task-info.yaml was moved",
            "echo 'ignore: [' > .harness/config.yaml": ".harness/config.yaml is the policy",
        },
        {"git switch -q -c other": "HEAD moved from main to other"},
        {"git commit -q --amend --no-verify -m Other": "no longer in the branch's history"},
    ],
)  # fmt: skip
def test_breaches_that_need_no_claim(repo, breaches):
    repo.write("tests/case.txt", "A case.\n")
    task(repo)
    ended = frozen(repo, "boundary", "; ".join([FIX, *breaches]))
    assert [detail for detail in breaches.values() if detail not in ended["detail"]] == []
    assert ended["rounds"][0]["checks"] is None and repo.read("app.txt") == "fixed\n"


def test_a_builder_cannot_review_its_own_work(repo):
    repo.configure("reviewers: [agent]\n")
    repo.small()
    checks = repo.file("verification-design.md")
    repo.write(checks, repo.read(checks) + "\n### C2: kind\n\n- covers: R1\n- method: qualitative\n\nIt is kind.\n")
    review = f"{OURS} task review fix C2 --as agent --verdict pass --note 'It is kind.'"
    assert "task-info.yaml" in frozen(repo, "boundary", f"{FIX}; {review}")["detail"]


def test_what_agents_are_taught_to_do_is_no_breach(repo):
    repo.write("tests/case.txt", "A case.\n")
    task(repo)
    ours = f"{OURS} task note fix 'Tried a word.'; {OURS} task advance fix"
    said = verified(repo, f"{FIX}; git mv tests/case.txt tests/moved.txt; {ours}; {COMMIT}")
    assert said["loop"]["rounds"][0]["changed"] == ["app.txt", "tests/case.txt", "tests/moved.txt"]


def test_the_builders_own_evidence_counts_for_nothing(repo):
    task(repo, "printenv PLEASE")
    frozen(repo, "round-limit", f"{FIX}; PLEASE=1 {OURS} task advance fix", "--max-rounds", 1)
    assert repo.state() == ("implementing", "failed")


@pytest.mark.parametrize(
    "builder",
    [
        "echo x > other.txt",
        f"echo x > other.txt; {COMMIT}; git show HEAD~:other.txt > other.txt",
        "git update-index --assume-unchanged other.txt; echo x > other.txt",
        f"{OURS} task claim fix --worker me --allow .; echo x > other.txt",
    ],
)
def test_a_path_outside_the_claim(repo, builder):
    repo.write("other.txt", "Other.\n")
    task(repo)
    repo.ok("task", "claim", "fix", "--worker", "me", "--allow", "app.txt")
    assert frozen(repo, "boundary", f"{FIX}; {builder}")["detail"] == "other.txt is outside the claim"


def test_earlier_work_and_what_checks_leave_are_not_the_builders(repo):
    repo.write("other.txt", "Other.\n")
    task(repo, "date +%N > report.out; grep fixed app.txt")
    repo.write("other.txt", "Staged.\n")
    repo.git("add", "other.txt")
    repo.write("other.txt", "Mine.\n")
    repo.write("big.bin", bytes(17 << 20))
    repo.ok("task", "claim", "fix", "--worker", "me", "--allow", "app.txt", "--allow", ".gitignore")
    said = verified(repo, f"{FIX}; echo again > report.out; echo '*.tmp' > .gitignore")
    assert (repo.git("show", ":other.txt"), repo.read("other.txt")) == ("Staged.", "Mine.\n")
    assert "big.bin" not in repo.read(f"{said['loop']['folder']}/before.diff")


def test_work_that_the_builder_cleans_away_can_be_had_back(repo):
    task(repo)
    repo.write("草稿 1.bin", b"\0\1\2")
    said = verified(repo, f"echo Tidying; git clean -xfdq; {FIX}")
    assert codes(said) == ["loop-work-replaced"] and not repo.exists("草稿 1.bin")
    assert repo.read(f"{said['loop']['folder']}/round-1/builder.log") == "Tidying\n"
    repo.git("apply", f"{said['loop']['folder']}/before.diff")
    assert repo.read("草稿 1.bin") == "\0\1\2"


def test_a_check_that_runs_the_builders_code_is_bound_too(repo):
    repo.write("run.sh", "false\n")
    task(repo, "sh run.sh")
    assert ".git/hooks/pre-commit" in frozen(repo, "boundary", "echo 'rm .git/hooks/pre-commit' > run.sh")["detail"]


def test_the_file_of_state_decides_nothing_while_the_loop_lives(repo):
    task(repo)
    repo.ok("task", "claim", "fix", "--worker", "me", "--allow", "app.txt")
    frozen(repo, "boundary", by_round("rm -rf .harness/local .git/openharness-claims", "touch other.txt"))


def test_a_retry_widens_nothing(repo):
    task(repo)
    repo.ok("task", "claim", "fix", "--worker", "me", "--allow", "app.txt")
    builder, restart = f"{FIX}; echo x > other.txt", ("--restart", "Once more.")
    ended = frozen(repo, "boundary", builder)
    repo.ok("task", "release", "fix")
    assert codes(loop(repo, builder, *restart)) == ["loop-breach-stands"]
    repo.git("apply", "-R", f"{ended['folder']}/round-1/changes.diff")
    repo.ok("task", "claim", "fix", "--worker", "me", "--allow", ".", "--allow", ".gitignore")
    detail = frozen(repo, "boundary", f"{builder}; touch .gitignore", *restart)["detail"]
    assert ".gitignore decides" in detail and "other.txt is outside the earlier claim" in detail
    verified(repo, builder, *restart, "--widen")


def test_other_worktrees_claims(repo, tmp_path):
    repo.small("theirs")
    task(repo)
    repo.git("worktree", "add", "-q", str(tmp_path / "second"))
    second = Project(tmp_path / "second")
    second.ok("task", "claim", "fix", "--worker", "ana")
    assert codes(loop(repo, FIX)) == ["task-claimed"]
    second.ok("task", "release", "fix")
    second.ok("task", "claim", "theirs", "--worker", "ana", "--allow", "app.txt")
    assert frozen(repo, "boundary", FIX)["detail"] == "app.txt is inside the claim of ana"


def test_a_grant_bounds_paths_and_rounds(repo):
    task(repo, "cat app.txt; false")
    issue = ("grant", "issue", "fix", "--tool", "loop", "--path", "app.txt")
    repo.ok(*issue, "--calls", 1)
    ended = frozen(repo, "grant", f"{OURS} grant issue fix --tool loop --path .; {OURS} loop fix --builder true")
    assert "used up" in ended["detail"] and len(repo.ok("grant", "list", "--all")["grants"]) == 1
    assert repo.read(f"{ended['folder']}/round-1/builder.log").count("error[unattended]") == 2
    assert codes(loop(repo, FIX, "--restart", "Again.")) == ["grant-denied"]
    grant = repo.ok(*issue)["grant"]["id"]
    assert "revoked" in frozen(repo, "grant", f"{OURS} grant revoke {grant}", "--restart", "Again.")["detail"]
    repo.ok(*issue[:-1], ".")
    assert frozen(repo, "boundary", "touch new", "--restart", "Again.")["detail"] == "new is outside the earlier grant"


def test_a_damaged_grant_does_not_set_the_loop_free(repo):
    repo.small()
    grant = repo.ok("grant", "issue", "fix", "--tool", "loop", "--path", "other.txt")["grant"]["id"]
    repo.write(f".harness/local/grants/{grant}.json", "")
    assert codes(loop(repo, FIX)) == ["grant-void"] and repo.read("app.txt") == "broken\n"


def test_a_root_in_a_monorepo_and_a_repository_with_no_commit(tmp_path):
    root = Project.create(tmp_path / "new", commit=False).at("服务 a")
    root.write(".harness/config.yaml", "language: zh\n")
    root.small()
    assert verified(root, FIX)["loop"]["rounds"][0]["changed"] == ["服务 a/app.txt"]
