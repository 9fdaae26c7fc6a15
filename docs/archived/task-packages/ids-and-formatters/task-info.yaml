format: 1
id: TASK-1B1KZHV9
title: "Requirements have any id, and formatters still pass"
status: archived
summary: "Requirements have any id, and formatters still pass"
owner: "Openharness maintainers"
created_at: "2027-01-08"
updated_at: "2027-01-08"
collaboration:
  task_type: mechanical
history:
  - {at: "2027-01-08T16:48:57Z", by: "Openharness maintainers", event: created, base: b4517a6833fd6083315f9552757d19908db353a5, requirements: {R1: "Any item under Requirements is a requirement that a check must cover, whatever its id, and prose there is not.", R2: "A project that passed Prettier, markdownlint or mdformat still passes, and their fixes break no seal."}}
  - {at: "2027-01-08T16:49:03Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: mechanical, seals: {requirements.md: "s1:e3383312f6b286d6bb09fc2285029fb1"}}
  - {at: "2027-01-08T16:49:03Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:8e312cf77d34041edb0cea251679bd3a"}}
  - {at: "2027-01-08T16:50:33Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:1f7edfee8dce919f41c6e455e76cbd27"}}
  - {at: "2027-01-08T16:50:33Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-08T16:50:33Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-08T16:50:33Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T17:18:11Z", by: "Openharness maintainers", event: relinked, definitions: {R2: [["tests/test_formatters.py::test_their_fixes_break_no_seal_where_the_settings_are_not_read", "tests/test_formatters.py", test_their_fixes_break_no_seal_where_the_settings_are_not_read, "5866fe021bce"], ["tests/test_formatters.py::test_they_pass_as_before", "tests/test_formatters.py", test_they_pass_as_before, a8ff8edd7188]]}}
