"""OpenSpec's current specification as untested promises."""

import pytest
from project import Project, codes


def requirement(name, statement):
    return f"### Requirement: {name}\n{statement}\n\n#### Scenario: it\n- **WHEN** asked\n- **THEN** it holds\n\n"


FIRST = (
    requirement("Login", "It SHALL ask.")
    + requirement("Expiry", "It SHALL last a day.")
    + requirement("Hints", "It SHALL hint.")
)
LATER = (
    "## RENAMED Requirements\n- FROM: `### Requirement: Login`\n- TO: `### Requirement: Sign in`\n\n"
    f"## MODIFIED Requirements\n{requirement('Expiry', 'It SHALL last an hour.')}"
    "## REMOVED Requirements\n### Requirement: Hints\n**Reason**: Unsafe.\n"
)
NOW = requirement("Sign in", "It SHALL ask.") + requirement("Expiry", "It SHALL last an hour.")
PROMISED = ["Sign in: It SHALL ask.", "Expiry: It SHALL last an hour."]


@pytest.fixture
def source(tmp_path):
    source = Project(tmp_path / "source")
    source.write("openspec/changes/archive/2026-01-01-add/specs/auth/spec.md", f"## ADDED Requirements\n{FIRST}")
    source.write("openspec/changes/archive/2026-02-01-tighten/specs/auth/spec.md", LATER)
    source.write(
        "openspec/changes/open/specs/auth/spec.md", f"## ADDED Requirements\n{requirement('Later', 'Not yet.')}"
    )
    return source


def texts(repo):
    return [each["text"] for each in repo.ok("spec")["promises"]]


@pytest.mark.parametrize(("current", "warnings"), [(None, []), (NOW, []), (FIRST, ["import-delta-applied"])])
def test_the_deltas_are_applied(repo, source, current, warnings):
    if current:
        source.write(
            "openspec/specs/auth/spec.md",
            f"# Auth\n\n## Purpose\nLet people in.\n\n## Requirements\n{current}".replace("\n", "\r\n"),
        )
    assert codes(repo.ok("memory", "import", source.path)) == warnings
    assert texts(repo) == PROMISED
    assert {(each["state"], each["area"]) for each in repo.ok("spec")["promises"]} == {("untested", "auth")}
    repo.commit()


def test_a_hand_edit_holds_and_a_second_import_replaces_the_first(repo, source):
    source.write("openspec/specs/auth/spec.md", NOW)
    source.write("openspec/specs/billing/auth/spec.md", "# Billing\n\nOnly prose.\n")
    assert codes(repo.ok("memory", "import", source.path)) == ["import-no-requirement"]
    repo.save()
    assert repo.ok("memory", "import", source.path)["counts"]["unchanged"] == 4
    source.replace("openspec/specs/auth/spec.md", "an hour", "a minute")
    repo.ok("memory", "import", source.path)
    assert texts(repo) == [PROMISED[0], "Expiry: It SHALL last a minute."]


def test_an_imported_promise_gets_a_test_only_through_a_task(repo, source):
    repo.without_proof().ok("memory", "import", source.path)
    repo.save()
    repo.refused("promise-untested", "requirements.md", "task", "amend", "spec-auth", "--test", "R1=test_sign_in")
    repo.small("asks", "true", "--existing", "--replaces", "spec-auth:R1")
    repo.ok("task", "advance", "asks")
    assert sorted(texts(repo)) == [PROMISED[1], "It works."]
