format: 1
id: TASK-H495JXRF
title: "Speed through every door, and one shape"
status: archived
summary: "Go over the whole product for speed, shape and the manual."
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-08"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T12:26:44Z", by: "Openharness maintainers", event: created, base: "9314417b21808f5a7011d8eaf72aa2a4783b19cb"}
  - {at: "2027-01-04T12:33:28Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:e604acf192cb1e9205c7bd63431300fb"}}
  - {at: "2027-01-04T12:33:28Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:c875de13777c9ca26196f79c3634aea0"}}
  - {at: "2027-01-04T12:33:28Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:50a27d11079b367c157741bf1295f456"}}
  - {at: "2027-01-04T12:33:28Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:0c253fefd7a4d6f9c0592557fac6a2cb"}}
  - {at: "2027-01-04T13:29:11Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:f06a641aee550fb289d12961895614c8"}}
  - {at: "2027-01-04T13:29:11Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T13:29:11Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T13:29:11Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T15:55:39Z", by: "Openharness maintainers", event: relinked, definitions: {R3: [["tests/test_storage.py::test_warm_commands_import_no_parser", "tests/test_storage.py", test_warm_commands_import_no_parser, "5d24af483025"]], R1: [["tests/test_docs.py::test_help_fits_one_screen_and_names_every_command", "tests/test_docs.py", test_help_fits_one_screen_and_names_every_command, c091c050018d]], R2: [["tests/test_docs.py::test_commands_shown", "tests/test_docs.py", test_commands_shown, "17f915d014e6"], ["tests/test_docs.py::test_links", "tests/test_docs.py", test_links, "08ecb32d13d7"]]}}
