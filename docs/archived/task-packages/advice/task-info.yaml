format: 1
id: TASK-KYF7MNNR
title: "Routing, lessons and scans"
status: archived
summary: "Routing, lessons and scans"
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-08"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T12:10:10Z", by: "Openharness maintainers", event: created, base: "9d8e2b0ab4e69afff239f7ff637edf8a26cc5aa3"}
  - {at: "2027-01-04T12:10:11Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:390cfb506764342781babd7736be8603"}}
  - {at: "2027-01-04T12:10:11Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:86a73a8d3a31d6a0c1b68ac6c0fc35af"}}
  - {at: "2027-01-04T12:10:11Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:b147859da50e9b5fae6ac99c1f58d146"}}
  - {at: "2027-01-04T12:10:11Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:a0ef778e376d2e1b8ffd33125a0dd257"}}
  - {at: "2027-01-04T12:46:19Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:1cbd1b4f52bb51a84d5a0a02d748565c"}}
  - {at: "2027-01-04T12:46:19Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T12:46:19Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T12:46:19Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-04T12:52:21Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:6a9a9d63303ea391ba3664fecc2616f7"}}
  - {at: "2027-01-08T15:55:38Z", by: "Openharness maintainers", event: relinked, definitions: {R1: [["tests/test_route.py::test_labelled_requests", "tests/test_route.py", test_labelled_requests, "5cc7a3e5439e"], ["tests/test_route.py::test_the_frame_decides_in_chinese", "tests/test_route.py", test_the_frame_decides_in_chinese, b8b5f6efcb1c], ["tests/test_route.py::test_a_project_adds_rules", "tests/test_route.py", test_a_project_adds_rules, "65a391bac02e"]], R2: [["tests/test_lessons.py::test_three_distinct_verified_tasks_release_it", "tests/test_lessons.py", test_three_distinct_verified_tasks_release_it, "70bc34d85a0a"], ["tests/test_lessons.py::test_a_card_is_replayed_against_the_checks_that_ran", "tests/test_lessons.py", test_a_card_is_replayed_against_the_checks_that_ran, "3976d8187310"], ["tests/test_lessons.py::test_what_is_never_learned", "tests/test_lessons.py", test_what_is_never_learned, bf0cafc4c558]], R3: [["tests/test_scan.py::test_a_folder_is_grouped_and_nothing_runs", "tests/test_scan.py", test_a_folder_is_grouped_and_nothing_runs, "08001de59db1"], ["tests/test_scan.py::test_tools", "tests/test_scan.py", test_tools, "63aaa4c07aaa"], ["tests/test_scan.py::test_secrets_exports_and_paths", "tests/test_scan.py", test_secrets_exports_and_paths, "006dee68d329"]], R4: [["tests/test_scan_hook.py::test_the_hook_names_the_line_and_not_the_secret", "tests/test_scan_hook.py", test_the_hook_names_the_line_and_not_the_secret, e869e1daf3f8]]}}
