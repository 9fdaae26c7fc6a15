format: 1
id: TASK-A1NQ9RY5
title: "Teams: continuity, lines and one writer"
status: archived
summary: "Any agent or person can pick a task up, and two never write the same thing."
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-08"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T11:54:41Z", by: "Openharness maintainers", event: created, base: "7ece5c4f4558c97fdd78c6280eea92e0ec0c88c6"}
  - {at: "2027-01-04T11:54:41Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:22f341d0adbb33e479aa0c3f63480c02"}}
  - {at: "2027-01-04T11:54:41Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:ff6a766b8ab0a0fd7fbdf35f93b78b6a"}}
  - {at: "2027-01-04T11:54:41Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:0203ecb5797e9e72ede265e41357a20c"}}
  - {at: "2027-01-04T11:54:41Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:8132f8f5420063d7eb645d45bdfc52a6"}}
  - {at: "2027-01-04T12:52:51Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:179c33a0ece42abc68d7f68542613ee9"}}
  - {at: "2027-01-04T12:52:51Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T12:52:51Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T12:52:51Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T15:55:39Z", by: "Openharness maintainers", event: relinked, definitions: {R1: [["tests/test_team.py::test_set_keeps_seals_and_comments", "tests/test_team.py", test_set_keeps_seals_and_comments, fcd21ea5806f], ["tests/test_team.py::test_notes_from_two_branches_merge_and_are_memory", "tests/test_team.py", test_notes_from_two_branches_merge_and_are_memory, cd3aef65487f], ["tests/test_team.py::test_filters_and_readiness", "tests/test_team.py", test_filters_and_readiness, "3b454d19313a"]], R2: [["tests/test_team.py::test_brief_never_guesses", "tests/test_team.py", test_brief_never_guesses, e884437c2add], ["tests/test_team.py::test_a_line_is_read_alone_and_within_two_kilobytes", "tests/test_team.py", test_a_line_is_read_alone_and_within_two_kilobytes, "862a5d392e5d"], ["tests/test_team.py::test_digest", "tests/test_team.py", test_digest, aa3b476b8aaa], ["tests/test_team.py::test_digest_finds_a_task_that_would_wait_for_ever", "tests/test_team.py", test_digest_finds_a_task_that_would_wait_for_ever, "5934047fb399"]], R3: [["tests/test_claims.py::test_twenty_worktrees_race", "tests/test_claims.py", test_twenty_worktrees_race, "3f87bb9dc3d9"], ["tests/test_claims.py::test_clones_race_on_one_remote", "tests/test_claims.py", test_clones_race_on_one_remote, "0776df8fec67"], ["tests/test_claims.py::test_the_hook_holds_everyone_to_the_claims", "tests/test_claims.py", test_the_hook_holds_everyone_to_the_claims, "7d8e28f03aaf"]], R4: [["tests/test_team.py::test_done_is_a_proposal_until_the_owner_accepts", "tests/test_team.py", test_done_is_a_proposal_until_the_owner_accepts, "4db1be5b0d15"]]}}
