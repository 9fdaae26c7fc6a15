format: 1
id: TASK-EVXDFGPS
title: "Memory: search, why, decisions and recheck"
status: archived
summary: "The archive answers questions, and warns before a decision is undone."
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-08"
collaboration:
  task_type: structural
history:
  - {at: "2027-01-04T11:38:57Z", by: "Openharness maintainers", event: created, base: "7c1af4383d047ae519f8d42a00bc1f19fdeae82c"}
  - {at: "2027-01-04T11:38:57Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: structural, seals: {requirements.md: "s1:1438b5d8e5315d902bb1d5343506936c"}}
  - {at: "2027-01-04T11:38:57Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:929cf707851542afc3983102ac93ff89"}}
  - {at: "2027-01-04T11:38:57Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:a6c5708772cc0eae4e3d14700b22281c"}}
  - {at: "2027-01-04T11:38:57Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:c1039d70ace6d075411c39df18f20e73"}}
  - {at: "2027-01-04T12:10:40Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:757669e13f22abadf49a0bfa6144bf41"}}
  - {at: "2027-01-04T12:10:40Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T12:10:40Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T12:10:40Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T15:55:39Z", by: "Openharness maintainers", event: relinked, definitions: {R1: [["tests/test_memory_search.py::test_finds", "tests/test_memory_search.py", test_finds, "9ae37e76dd85"], ["tests/test_memory_search.py::test_filters", "tests/test_memory_search.py", test_filters, "66eaef6ee689"], ["tests/test_memory_search.py::test_budget", "tests/test_memory_search.py", test_budget, "10cadf37d6c6"], ["tests/test_memory_search.py::test_nothing_relevant", "tests/test_memory_search.py", test_nothing_relevant, "98b651112e9f"]], R2: [["tests/test_memory_index.py::test_follows_the_files", "tests/test_memory_index.py", test_follows_the_files, "5c05160e2288"], ["tests/test_memory_index.py::test_damage", "tests/test_memory_index.py", test_damage, "973b1ce0ad01"], ["tests/test_memory_index.py::test_parallel_commands", "tests/test_memory_index.py", test_parallel_commands, dac6e66b2632]], R3: [["tests/test_memory_why.py::test_file_and_line_across_a_rename", "tests/test_memory_why.py", test_file_and_line_across_a_rename, "972fc6e4552e"]], R4: [["tests/test_memory_decisions.py::test_forms", "tests/test_memory_decisions.py", test_forms, "3c5c182e718c"], ["tests/test_memory_decisions.py::test_query_source_and_date", "tests/test_memory_decisions.py", test_query_source_and_date, ec146feb1c24], ["tests/test_memory_decisions.py::test_what_fell_is_marked_and_last", "tests/test_memory_decisions.py", test_what_fell_is_marked_and_last, cf4fe55e7191]]}}
