format: 1
id: TASK-S29VQWTG
title: "Survive kills, full disks and bad input"
status: archived
summary: "Survive kills, full disks and bad input"
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-08"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T12:36:54Z", by: "Openharness maintainers", event: created, base: "9314417b21808f5a7011d8eaf72aa2a4783b19cb"}
  - {at: "2027-01-04T12:36:55Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:d1ba5ef8978f124bcc88c22978fd4c98"}}
  - {at: "2027-01-04T12:36:55Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:0f402a9ff625ced5b72b2b5d10a99a95"}}
  - {at: "2027-01-04T12:36:55Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:38cb65f776e73f0b3452436914b355a4"}}
  - {at: "2027-01-04T12:36:55Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:eba14324c849740032cc2df5e40c80f2"}}
  - {at: "2027-01-04T13:17:12Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:b9289126918538aa5f5c9bc062623b27"}}
  - {at: "2027-01-04T13:17:12Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T13:17:12Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T13:17:12Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T15:55:39Z", by: "Openharness maintainers", event: relinked, definitions: {R1: [["tests/test_faults.py::test_stopped_along_the_way", "tests/test_faults.py", test_stopped_along_the_way, "35d3d7e50bb9"], ["tests/test_faults.py::test_killed_between_two_writes", "tests/test_faults.py", test_killed_between_two_writes, a646dd20607b]], R2: [["tests/test_faults.py::test_twenty_writers", "tests/test_faults.py", test_twenty_writers, "440f82c32006"]], R5: [["tests/test_format.py::test_it_opens_whole", "tests/test_format.py", test_it_opens_whole, cceb9538c41a]], R6: [["tests/test_storage.py::test_the_hook_and_the_audit_open_no_cache", "tests/test_storage.py", test_the_hook_and_the_audit_open_no_cache, "79096ceffbeb"], ["tests/test_storage.py::test_planted_leftovers_sway_neither_the_hook_nor_the_audit", "tests/test_storage.py", test_planted_leftovers_sway_neither_the_hook_nor_the_audit, "56cd24c47f6a"]]}}
