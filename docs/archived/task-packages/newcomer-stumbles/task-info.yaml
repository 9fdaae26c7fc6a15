format: 1
id: TASK-5FW2S0H9
title: "Fix what a newcomer stumbled on"
status: archived
summary: "A first trial found checks and requirements that were dropped silently, honest reverts and merges that were refused, and fixes that misled."
owner: "Openharness maintainers"
created_at: "2027-01-02"
updated_at: "2027-01-08"
collaboration:
  task_type: mechanical
history:
  - {at: "2027-01-02T19:47:37Z", by: "Openharness maintainers", event: created, base: "27dc8b79e8119a7bf69979c2af945642baf6f2b7"}
  - {at: "2027-01-02T19:47:37Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: mechanical, seals: {requirements.md: "s1:ad2f4bbbe3bfeabdcb29120516e6dfe4"}}
  - {at: "2027-01-02T19:47:37Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:a46680d4e4492eae758872e03b9dba38"}}
  - {at: "2027-01-02T19:47:53Z", by: "Openharness maintainers", event: run, result: failed, failed: [C1], seals: {evidence.md: "s1:808a8a4314ae254458d3cd405fa3998f"}}
  - {at: "2027-01-02T19:48:59Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:cededaaff5671d742727d79f67bb4049"}}
  - {at: "2027-01-02T19:48:59Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-02T19:48:59Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-02T19:48:59Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T15:55:39Z", by: "Openharness maintainers", event: relinked, definitions: {R1: [["tests/test_documents.py::test_nothing_outside_its_section_is_dropped", "tests/test_documents.py", test_nothing_outside_its_section_is_dropped, "6d70ac6b5789"]], R2: [["tests/test_honest_work.py::test_revert_after_a_later_edit_of_the_same_file", "tests/test_honest_work.py", test_revert_after_a_later_edit_of_the_same_file, "160592525071"], ["tests/test_honest_work.py::TestMerges::test_merged_histories_lead_to_another_state", "tests/test_honest_work.py", "TestMerges::test_merged_histories_lead_to_another_state", "6a7bdfe7b730"]], R3: [["tests/test_honest_work.py::TestFootprint::test_untracked_file_made_for_the_task_counts_after_main_moves_on", "tests/test_honest_work.py", "TestFootprint::test_untracked_file_made_for_the_task_counts_after_main_moves_on", "4de1a52c47d0"], ["tests/test_runners.py::test_closing_lines_where_no_hook_ran", "tests/test_runners.py", test_closing_lines_where_no_hook_ran, ea0d0c6f602c]]}}
