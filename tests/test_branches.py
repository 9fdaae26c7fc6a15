"""Work on branches other than the default one, and in clones that hold only a part of the repository."""

import json
import shlex

import pytest
from project import ACTIVE, ARCHIVE, PROGRAM, Project, codes

CHANGELOG = "".join(f"entry {number}\n" for number in range(20))
REVIEWED = "## Checks\n\n### C1: it reads well\n\n- covers: R1\n- method: qualitative\n\nA newcomer understands it.\n"


def evidence(repo):
    return {task["name"]: task["evidence"] for task in repo.ok("task", "list", "--all")["task_packages"]}


def clone(repo, path, *options):
    repo.git("clone", "-q", *options, repo.path.as_uri(), str(path))
    return Project(path)


def follow(repo, fix):
    ran = repo.spawn("sh", "-c", fix)
    assert ran.code == 0, ran.text


def colleagues_work(repo, branch):
    repo.without_proof().branch(branch)
    repo.write("theirs.txt", "A colleague's.\n")
    repo.save()


@pytest.mark.parametrize(("shared", "own"), [("develop", None), ("release/1.x", "topic"), ("team-red", "topic")])
def test_a_task_is_not_credited_with_its_target_branchs_work(repo, shared, own):
    colleagues_work(repo, shared)
    if own:
        repo.branch(own)
    repo.small("idle", "test -s theirs.txt")
    assert codes(repo.ok("task", "advance", "idle")) == ["nothing-changed"]
    repo.finish("mine", "mine.txt")
    assert list(repo.receipt("mine")["footprint"]) == ["mine.txt"]


def test_develop_goes_into_main(repo):
    colleagues_work(repo, "develop")
    for name in ("one", "two"):
        repo.finish(name, f"{name}.txt")
        repo.save()
    assert list(repo.receipt("two")["footprint"]) == ["two.txt"]
    assert evidence(repo) == {"one": "landed", "two": "landed"}
    repo.branch()
    repo.save()
    assert "tasks verified: 0" in repo.run("audit").text
    repo.git("switch", "-q", "develop")
    repo.configure("prove: off\ndefault_branch: develop\n")
    assert codes(repo.ok("audit", "main..develop")) == ["policy-changed"]
    repo.write("two.txt", "Edited with no run.\n")
    repo.save()
    repo.refused("evidence-stale", "two.txt", "audit", "main..develop")


def test_naming_another_default_branch_leaves_mains_archive_frozen(repo):
    repo.without_proof().git("branch", "develop")
    repo.finish("one", "one.txt")
    repo.configure("prove: off\ndefault_branch: develop\n")
    repo.branch()
    repo.write("one.txt", "Other.\n")
    repo.ok("task", "verify", "one")
    repo.save()
    repo.refused("archive-frozen", "task-info.yaml", "audit", "main..topic")


def test_work_from_a_scratch_branch_can_be_taken_in(repo):
    repo.configure("prove: off\nrequire_verified: ['*.txt']\n")
    repo.branch("scratch")
    repo.write("early.txt", "early\n")
    repo.save()
    repo.branch()
    repo.finish("mine", "mine.txt")
    repo.save()
    repo.ok(*shlex.split(repo.refused("unverified-change", "early.txt", "audit", "main..topic")["fix"])[1:])
    repo.save()
    repo.ok("audit", "main..topic")


@pytest.mark.parametrize("is_made_first", [False, True])
def test_a_stacked_task_leaves_the_one_below_alone(repo, tmp_path, is_made_first):
    repo.without_proof().branch("a")
    repo.verified("a")
    repo.save()
    steps = [lambda: repo.branch("b"), lambda: repo.small("b", "test -s b.txt")]
    for step in reversed(steps) if is_made_first else steps:
        step()
    repo.write("b.txt", "b\n")
    assert [task["name"] for task in repo.ok("brief")["task_packages"]] == ["b"]
    feed = json.dumps({"cwd": str(repo.path), "session_id": "one"}).encode()
    said = repo.spawn(*PROGRAM, "agent-hook", "stop", stdin=None, input=feed).text
    assert "advance b" in said and "advance a" not in said
    repo.ok("task", "advance", "b", "--to", "archived")
    repo.save()
    assert list(repo.receipt("b")["footprint"]) == ["b.txt"]
    other = clone(repo, tmp_path / "other")
    other.git("remote", "set-head", "origin", "main")
    assert evidence(other) == {"a": "landed", "b": "fresh"}
    assert not other.ok("brief")["task_packages"]
    repo.ok("audit", "main..b")

    repo.git("switch", "-q", "main")
    repo.git("merge", "--squash", "a")
    repo.save()
    repo.git("branch", "-D", "a")
    repo.git("switch", "-q", "b")
    assert evidence(repo)["b"] == "fresh"
    repo.git("merge", "--no-verify", "main")
    assert evidence(repo)["b"] == "fresh"
    assert not repo.ok("audit", "main..b")["findings"]


@pytest.fixture
def reviewed(repo):
    """A reviewed task edits the changelog's first line, and then main edits its last."""
    repo.write("CHANGELOG", CHANGELOG)
    repo.configure("prove: off\nreviewers: [agent]\n")
    repo.branch()
    repo.small()
    repo.write(f"{ACTIVE}/fix/verification-design.md", REVIEWED)
    repo.replace("CHANGELOG", "entry 0\n", "mine\n")
    repo.json("task", "advance", "fix")
    repo.ok("task", "review", "fix", "C1", "--as", "agent", "--verdict", "pass", "--note", "It reads well to me.")
    repo.ok("task", "advance", "fix", "--to", "archived")
    repo.save()
    repo.on_main("CHANGELOG", CHANGELOG.replace("entry 19", "theirs"))
    return repo


def test_a_review_outlives_a_clean_merge(reviewed):
    reviewed.git("rebase", "main")
    assert reviewed.state() == ("archived", "fresh")
    assert not reviewed.ok("audit", "main..topic", "--replay")["findings"]
    assert not reviewed.ok("task", "verify", "fix")["findings"]
    reviewed.commit()
    assert not reviewed.ok("audit", "main..topic")["findings"]
    reviewed.replace("CHANGELOG", "entry 9\n", "unreviewed\n")
    assert reviewed.state() == ("archived", "stale")
    assert "review-needed" in codes(reviewed.json("task", "verify", "fix"))


def test_a_clean_squash_is_accepted_and_nothing_more(reviewed):
    reviewed.git("switch", "-q", "main")
    reviewed.git("merge", "--squash", "topic")
    reviewed.replace("CHANGELOG", "entry 9\n", "unreviewed\n")
    reviewed.commit_refused("evidence-stale", "CHANGELOG")
    reviewed.replace("CHANGELOG", "unreviewed\n", "entry 9\n")
    reviewed.commit()
    assert not reviewed.ok("audit", "main~..main")["findings"]


def test_a_review_does_not_cover_the_branchs_own_edit_passed_off_as_a_merge(reviewed):
    reviewed.git("switch", "-q", "-c", "other", "main")
    reviewed.replace("CHANGELOG", "entry 9\n", "unreviewed\n")
    reviewed.save()
    reviewed.git("rebase", "other", "topic")
    reviewed.ok("task", "verify", "fix", "--since", "other")
    reviewed.save()
    reviewed.refused("review-needed", "verification-design.md", "audit", "main..topic", "--replay")


def test_a_sparse_checkout_says_what_it_lacks(sums, tmp_path):
    sums.small()
    sums.ok("task", "transition", "fix", "implementing")
    sums.save()
    sparse = clone(sums, tmp_path / "sparse", "--sparse")
    sparse.refused("checkout-sparse", ".harness/config.yaml", "memory", "recheck", "--all")
    sparse.git("sparse-checkout", "add", ".harness", ACTIVE)
    for command in ("memory recheck --all", "memory why app.txt", "memory search sums", "spec", "task list", "check"):
        sparse.refused("checkout-sparse", ARCHIVE, *command.split())
    follow(sparse, sparse.refused("checkout-sparse", ARCHIVE, "task", "verify", "fix")["fix"])
    assert len(sparse.ok("spec")["promises"]) == 2


def test_a_shallow_clone_credits_no_task_with_an_older_line(repo, tmp_path):
    repo.without_proof().finish("first", "list.txt")
    repo.save()
    repo.small("second", "grep second list.txt")
    repo.write("list.txt", "first\nsecond\n")
    repo.ok("task", "advance", "second", "--to", "archived")
    repo.save()
    shallow = clone(repo, tmp_path / "shallow", "--depth=1")
    answer = shallow.json("memory", "why", "list.txt:1")
    assert codes(answer) == ["clone-shallow"]
    follow(shallow, answer["next"])
    assert [task["name"] for task in shallow.ok("memory", "why", "list.txt:1")["results"]] == ["first"]
