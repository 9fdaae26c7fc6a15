format: 1
id: TASK-A69E4YD8
title: "Import the records of other tools"
status: archived
summary: "Import the records of other tools"
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-08"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T11:34:55Z", by: "Openharness maintainers", event: created, base: "7c1af4383d047ae519f8d42a00bc1f19fdeae82c"}
  - {at: "2027-01-04T11:34:55Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:3c2f18dc0ba2c2f3b1dc7d1d2115c972"}}
  - {at: "2027-01-04T11:34:55Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:113708bbfd4a5025c62ee4fd2b5250b7"}}
  - {at: "2027-01-04T11:34:55Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:38e7bd387d08bff6184cfa3a73e1667f"}}
  - {at: "2027-01-04T11:34:55Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:ae2796af71e584431ae9de861df47e62"}}
  - {at: "2027-01-04T11:51:04Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:42dc8ae199de8d240bb330f921c509d9"}}
  - {at: "2027-01-04T11:51:04Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T11:51:04Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T11:51:04Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T15:55:39Z", by: "Openharness maintainers", event: relinked, definitions: {R1: [["tests/test_import.py::test_backlog_task", "tests/test_import.py", test_backlog_task, "281a4ec97b9b"], ["tests/test_import.py::test_backlog_status", "tests/test_import.py", test_backlog_status, d45e871882f2], ["tests/test_import.py::test_spec_kit_feature", "tests/test_import.py", test_spec_kit_feature, d07c1387ee01], ["tests/test_import.py::test_both_generations_of_the_original", "tests/test_import.py", test_both_generations_of_the_original, f773a179599c]], R2: [["tests/test_import_bad_input.py::test_every_word_arrives_once_and_no_block_swallows_the_next", "tests/test_import_bad_input.py", test_every_word_arrives_once_and_no_block_swallows_the_next, "80018fae9f01"], ["tests/test_import.py::test_this_very_repository", "tests/test_import.py", test_this_very_repository, "9968dace1c81"]], R3: [["tests/test_import_again.py::test_bookkeeping_is_no_change", "tests/test_import_again.py", test_bookkeeping_is_no_change, "0285a701bb7f"], ["tests/test_import_again.py::test_work_done_here_is_never_overwritten", "tests/test_import_again.py", test_work_done_here_is_never_overwritten, "13f7cf9d1cd0"], ["tests/test_import_again.py::test_an_archive_is_replaced_until_it_is_committed", "tests/test_import_again.py", test_an_archive_is_replaced_until_it_is_committed, "61bf6139e9e9"]], R4: [["tests/test_import_again.py::test_two_branches_write_the_same_bytes", "tests/test_import_again.py", test_two_branches_write_the_same_bytes, "4b0ff80cb349"], ["tests/test_import_again.py::test_sources_with_the_same_ids_stay_apart", "tests/test_import_again.py", test_sources_with_the_same_ids_stay_apart, "3a3d2f733399"]], R5: [["tests/test_import_gates.py::test_an_unfinished_record_goes_through_the_gates", "tests/test_import_gates.py", test_an_unfinished_record_goes_through_the_gates, "2d334b9dab2b"], ["tests/test_import_gates.py::test_the_event_cannot_be_added_to_a_task", "tests/test_import_gates.py", test_the_event_cannot_be_added_to_a_task, c6f1659f53f2], ["tests/test_import_gates.py::test_no_import_lands_midway", "tests/test_import_gates.py", test_no_import_lands_midway, e420f23749d3]], R6: [["tests/test_import_bad_input.py::test_one_bad_record_hides_no_other", "tests/test_import_bad_input.py", test_one_bad_record_hides_no_other, aab5a2aad9f5]]}}
