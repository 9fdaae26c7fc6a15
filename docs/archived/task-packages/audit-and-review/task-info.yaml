format: 1
id: TASK-VBAKWPJ5
title: "Audit, replay and reviews"
status: archived
summary: "CI re-runs the evidence, proves that the checks depend on the change, and tells the reviewer what to look at."
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-08"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T11:24:16Z", by: "Openharness maintainers", event: created, base: "9cfa1227b1040944b7ab1db8c035552d9b48b76a"}
  - {at: "2027-01-04T11:24:16Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:33b25e6ca7afc919815f9692e975d46f"}}
  - {at: "2027-01-04T11:24:16Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:9073924f71f1abed26fad1f77aecbc86"}}
  - {at: "2027-01-04T11:24:16Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:7181d0c9e132e6584cfd26242c4de62d"}}
  - {at: "2027-01-04T11:24:16Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:af9b61790a1b5481a0ac4d9e73e3dabd"}}
  - {at: "2027-01-04T11:57:26Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:5689425c54d2a429389ec839feb60b83"}}
  - {at: "2027-01-04T11:57:26Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T11:57:26Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T11:57:26Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-04T11:59:06Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:594d6095ee946dc484dd7a55aaf429b4"}}
  - {at: "2027-01-08T15:55:38Z", by: "Openharness maintainers", event: relinked, definitions: {R1: [["tests/test_audit.py::test_after_the_target_moved", "tests/test_audit.py", test_after_the_target_moved, "323188a9116a"], ["tests/test_audit.py::test_status_edited_past_the_hook", "tests/test_audit.py", test_status_edited_past_the_hook, dcf7bd70e3e4], ["tests/test_audit.py::test_amended_commit", "tests/test_audit.py", test_amended_commit, fb5dc114791e], ["tests/test_audit.py::test_the_targets_policy_decides", "tests/test_audit.py", test_the_targets_policy_decides, "22bd22ee1a4e"]], R3: [["tests/test_audit_summary.py::test_markdown_keeps_text_as_text", "tests/test_audit_summary.py", test_markdown_keeps_text_as_text, a63142c7487d], ["tests/test_audit_summary.py::test_github", "tests/test_audit_summary.py", test_github, "9a1790a1b837"], ["tests/test_audit_summary.py::test_github_job", "tests/test_audit_summary.py", test_github_job, fb83c332476b], ["tests/test_audit_summary.py::test_junit", "tests/test_audit_summary.py", test_junit, cbbe056227b4]], R4: [["tests/test_reviews.py::test_a_review_is_void_once_its_subject_changes", "tests/test_reviews.py", test_a_review_is_void_once_its_subject_changes, "832989fbf6b7"], ["tests/test_reviews.py::test_with_signers_only_their_signature_counts", "tests/test_reviews.py", test_with_signers_only_their_signature_counts, "81d01c7c9ad1"]], R5: [["tests/test_audit_history.py::test_honest_history", "tests/test_audit_history.py", test_honest_history, a4ea0192c176], ["tests/test_audit_history.py::test_a_shortcut_is_found_after_it_was_covered_up", "tests/test_audit_history.py", test_a_shortcut_is_found_after_it_was_covered_up, "2a41bf6c1d86"]]}}
  - {at: "2027-01-08T17:18:10Z", by: "Openharness maintainers", event: relinked, definitions: {R3: [["tests/test_audit_summary.py::test_markdown_keeps_text_as_text", "tests/test_audit_summary.py", test_markdown_keeps_text_as_text, a63142c7487d], ["tests/test_audit_summary.py::test_github", "tests/test_audit_summary.py", test_github, "9a1790a1b837"], ["tests/test_audit_summary.py::test_github_job", "tests/test_audit_summary.py", test_github_job, "30d41aebac76"], ["tests/test_audit_summary.py::test_junit", "tests/test_audit_summary.py", test_junit, cbbe056227b4]]}}
