"""Records that depart from their templates, and those of Kiro, beads and ADR folders."""

import json

import pytest
from project import codes
from sources import Source, accepted, documents, info, take


@pytest.fixture
def source(tmp_path):
    return Source(tmp_path / "theirs")


def by_id(result):
    return {row["source_id"]: row for row in result["records"]}


def states(result):
    return {row["source_id"]: (row["source_state"], row["requirements"]) for row in result["records"]}


HEADERS = {
    "PAY-12-refunds": "**Branch**: `x` | **Created**: 2025-04-05 | **Status**: Done",
    "quoted": "> **Created:** 2025-04-05 · **Status:** ✅ Complete",
    "identity/api": "Created: 2025-04-05, Status: Implemented",
    "billing/api": "| Field | Value |\n| --- | --- |\n| **Created** | 2025-04-05 |\n| Status | Done |",
    "wide": "| Status | Created |\n| --- | --- |\n| Done | 2025-04-05 |",
    "004-rimborsi": "**Data di creazione**: 2025-04-05 **Stato**: Completato",
}
NEEDS = (
    "- **FR-001**: It MUST pay.\n- **FR-002**: It MUST log.\n\n### Entità\n\n- **Refund**: a sum.",
    "| Id | Text |\n| --- | --- |\n| RF-01 | It pays. |\n| RNF-01 | It logs. |",
    "### FR-1: It pays\n\n- At once.\n\n### FR-2: It logs\n\n```\nFR-3 is an example\n```",
)


def test_spec_kit_features_are_read_by_structure(repo, source):
    for at, (name, header) in enumerate(HEADERS.items()):
        text = f"# {name}\n\n{header}\n\n## Cosa serve\n\n{NEEDS[at % 3]}\n"
        source.write(f"specs/{name}/spec.md", "\ufeff" + text.replace("\n", "\r\n") if at % 2 else text)
    result = take(repo, source)
    assert states(result) == dict.fromkeys(HEADERS, ("finished", 2))
    assert {info(repo, row)["created_at"] for row in result["records"]} == {"2025-04-05"}
    accepted(repo)


@pytest.mark.parametrize(
    "rename", ["- FROM: `### Requirement: Login`\n- TO: `### Requirement: Sign in`", "- **Login** → **Sign in**"]
)
def test_openspec_requirements_are_counted_once_under_their_whole_capability(repo, source, rename):
    first, second = "openspec/changes/archive/2026-01-01-add/add", "openspec/changes/archive/2026-02-01-rename"
    source.write(f"{first}/proposal.md", "## Why\n\nMoved one level too deep.\n")
    source.write(f"{first}/specs/identity/api/spec.md", "# API\n\n### Requirement: Login\n\nIt SHALL ask.\n")
    source.write(f"{first}/specs/billing/api/spec.md", "## Eisen\n\n### Eis: Betalen\n\nJa.\n\n#### Scenario: x\n")
    source.write(f"{second}/specs/identity/api/spec.md", f"## RENAMED Requirements\n\n{rename}\n")
    rows = by_id(take(repo, source))
    assert info(repo, rows["2026-01-01-add"])["labels"] == ["billing/api", "identity/api"]
    assert [rows[name]["requirements"] for name in ("2026-01-01-add", "2026-02-01-rename")] == [2, 1]
    assert {each["text"] for each in repo.ok("spec")["promises"]} == {"Sign in: It SHALL ask.", "Eis: Betalen: Ja."}


def test_an_import_names_what_it_skipped_and_what_gave_no_requirement(repo, source):
    source.feature()
    source.write("specs/002-vague/spec.md", "# Vague\n\nMake it nice.\n")
    source.write("specs/ideas/later.md", "# Later\n")
    source.write("web/.kiro/specs/cart/tasks.md", "- [ ] 1. Do it\n")
    result = take(repo, source, "--dry-run")
    assert [each["path"].partition("theirs/")[2] for each in result["skipped"]] == ["specs/ideas/later.md", "web"]
    assert result["without_requirements"] == ["002-vague"]
    text = repo.run("memory", "import", source.path).text
    assert "specs/ideas/later.md: it is in no folder" in text and "no requirement (1):\n  002-vague" in text


def test_kiro_criteria_become_requirements(repo, source):
    story = "### Krav {}\n\n**User Story:** As a cook.\n\n#### Kriterier\n\n1. Det virker.\n2. Det logges.\n\n"
    source.folder(".kiro/specs/menu", {
        "requirements.md": f"# Krav\n\n## Indledning\n\nEn menu.\n\n## Ordliste\n\n- Ret\n\n## Krav\n\n{story.format(1)}{story.format(2)}",
        "tasks.md": "- [x] 1. Build\n  - [x] 1.1 Write src/menu.py\n  - [ ]* 1.2 Test\n",
        ".config.kiro": "{}",
    })  # fmt: skip
    source.folder(".kiro/specs/crash", {
        "bugfix.md": "## Bug Analysis\n\n### Current Behavior\n\n1.1 WHEN empty THEN it crashes\n\n"
        "### Expected Behavior\n\n2.1 WHEN empty THEN it SHALL say so\n",
        "tasks.md": "- [x] 1. Find\n- [-] 2. Fix\n",
    })  # fmt: skip
    result = take(repo, source)
    assert states(result) == {"menu": ("finished", 4), "crash": ("unfinished", 1)} and not codes(result)
    assert "R1: 2.1 WHEN empty" in documents(repo, by_id(result)["crash"])["requirements.md"]
    accepted(repo)


def issue(name, status="closed", **fields):
    return json.dumps({"id": name, "title": name, "status": status, "created_at": "2025-11-02T10:00:00Z"} | fields)


def test_beads_issues_are_imported_once_past_a_bad_line(repo, source):
    lines = [
        issue(
            "bd-1", acceptance_criteria="It pays\nIt logs", description="Half an emoji \ud83d", updated_at="2025-12-01"
        ),
        issue("bd-1", "open", updated_at="2025-11-03"),
        issue("bd-2", close_reason="Duplicate of bd-1"),
        issue("bd-3", "tombstone"),
        issue("bd-4", "open", description="Slow.\n\nAcceptance:\n- It is quick\n\nFiles:\n- a.py"),
    ]
    source.write(".beads/issues.jsonl", "\ufeff" + "\r\n".join([*lines, "{oops"]))
    result = repo.json("memory", "import", source.path)
    assert states(result) == {"bd-1": ("finished", 2), "bd-2": ("abandoned", 0), "bd-4": ("unfinished", 1)}
    assert codes(result) == ["import-line-unread"] and [each["path"][-1] for each in result["skipped"]] == list("246")
    accepted(repo)
    source.write(".beads/issues.jsonl", "\n".join([issue("bd-4", title="Reworded"), *lines[:4]]))
    actions = {name: row["action"] for name, row in by_id(take(repo, source)).items()}
    assert actions == {"bd-1": "unchanged", "bd-2": "unchanged", "bd-4": "updated"}


def nygard(title, status):
    return f"# {title}\n\nDate: 2024-03-04\n\n## Status\n\n{status}\n\n## Context\n\nWe store.\n\n## Decision\n\nWe will.\n"


def test_only_adrs_that_hold_are_current_decisions(repo, source):
    source.write(".adr-dir", "notes/why\n")
    source.folder("notes/why", {
        "0001-files.md": nygard("1. Files", "Accepted\n\nSuperceded by [3. Postgres](0003-postgres.md)"),
        "0002-sqlite.md": nygard("2. SQLite", "Accepted"),
        "0003-postgres.md": nygard("3. Postgres", "Accepted\n\nSupersedes [2. SQLite](0002-sqlite.md)"),
        "template.md": nygard("Title", "{status}"),
    })  # fmt: skip
    source.folder("web/docs/decisions", {
        "20240506-soap.md": "# SOAP\n\n- Status: rejected <!-- optional -->\n\n## Decision Outcome\n\nUse it.\n",
        "0007-queue.md": "---\nstatus: accepted\ndate: 2024-05-06\n---\n# Queue\n\n## Considered Options\n\n* Kafka\n* NATS\n\n"
        '## Decision Outcome\n\nChosen option: "NATS", because it is small.\n\n| a | b | c |\n|-|-|-|\n| 1 | 2 | 3 |\n',
    })  # fmt: skip
    result = take(repo, source)
    assert (result["skipped"], result["without_requirements"], codes(result)) == ([], [], [])
    accepted(repo)
    decided = {each["source_id"]: each for each in repo.ok("memory", "decisions")["results"]}
    assert {name for name, each in decided.items() if each["outcome"] == "imported"} == {"ADR-0003", "ADR-0007"}
    assert len(decided) == 5
    assert (decided["ADR-0007"]["reason"], decided["ADR-0007"]["rejected"]) == ("because it is small.", ["Kafka"])
    assert take(repo, source)["counts"]["unchanged"] == 5
