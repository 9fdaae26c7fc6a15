format: 1
id: TASK-0YKBMWC5
title: "Run a builder unattended, under grants and confirmations"
status: archived
summary: "Run a builder unattended, under grants and confirmations"
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-08"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T12:13:23Z", by: "Openharness maintainers", event: created, base: "9d8e2b0ab4e69afff239f7ff637edf8a26cc5aa3"}
  - {at: "2027-01-04T12:13:23Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:38edf52c6ba069d6f602e24d540e05fd"}}
  - {at: "2027-01-04T12:13:23Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:7e6f5a0764f0c07b1ad38771711ca15e"}}
  - {at: "2027-01-04T12:13:23Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:7fbf6d84e3f47b9dd66b3cbab8b4223a"}}
  - {at: "2027-01-04T12:13:23Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:42ed234afc1341bfb012bafcdec6083d"}}
  - {at: "2027-01-04T12:38:10Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:648e26b97552f81d858708f5cc8adefa"}}
  - {at: "2027-01-04T12:38:11Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T12:38:11Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T12:38:11Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T15:55:39Z", by: "Openharness maintainers", event: relinked, definitions: {R1: [["tests/test_loop.py::test_it_ends_at_verified_and_keeps_every_round", "tests/test_loop.py", test_it_ends_at_verified_and_keeps_every_round, c5ff4fd4cd8c], ["tests/test_loop.py::test_other_failures_without_progress", "tests/test_loop.py", test_other_failures_without_progress, c2875cbe9707], ["tests/test_loop.py::test_a_check_that_passed_and_now_fails", "tests/test_loop.py", test_a_check_that_passed_and_now_fails, cb0dfa02d217], ["tests/test_loop_boundary.py::test_breaches_that_need_no_claim", "tests/test_loop_boundary.py", test_breaches_that_need_no_claim, "9f5ff6f61aab"]], R2: [["tests/test_loop_processes.py::test_a_stopped_loop_leaves_nothing_running_and_resumes", "tests/test_loop_processes.py", test_a_stopped_loop_leaves_nothing_running_and_resumes, "4320e1870bdc"], ["tests/test_loop_boundary.py::test_a_retry_widens_nothing", "tests/test_loop_boundary.py", test_a_retry_widens_nothing, f940d3394db0]], R3: [["tests/test_grants.py::test_a_grant_is_for_its_task_tool_and_paths", "tests/test_grants.py", test_a_grant_is_for_its_task_tool_and_paths, ee5a1d5178bf], ["tests/test_grants.py::test_what_no_grant_covers", "tests/test_grants.py", test_what_no_grant_covers, "41a3eea0cbc0"], ["tests/test_grants.py::test_expiry", "tests/test_grants.py", test_expiry, "10563168dbe6"]], R4: [["tests/test_disclosure.py::test_it_is_shown_then_confirmed_then_receipted", "tests/test_disclosure.py", test_it_is_shown_then_confirmed_then_receipted, "610fcf738267"], ["tests/test_disclosure.py::test_a_loop_cannot_confirm_and_waits", "tests/test_disclosure.py", test_a_loop_cannot_confirm_and_waits, "88300d843909"]]}}
