format: 1
id: TASK-0FTE03JX
title: "Prove each requirement in a private copy"
status: archived
summary: "Checks that pass show little. Verified now means that each requirement was shown, that nothing else broke, and that the reviewer is told only what matters."
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-08"
collaboration:
  task_type: structural
history:
  - {at: "2027-01-04T19:05:49Z", by: "Openharness maintainers", event: created, base: "743bafc7a049f9eba8690d57d3c1bff67ee315c6"}
  - {at: "2027-01-08T11:37:58Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: structural, seals: {requirements.md: "s1:13df8ec926fe87d1db3a0bf9b08c105f"}}
  - {at: "2027-01-08T11:37:58Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:4c4d742816c13c71d7c353610579b1eb"}}
  - {at: "2027-01-08T11:37:58Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:31bc6399ab594cc762861ca5ae78c09f"}}
  - {at: "2027-01-08T11:37:59Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:dac61b4272f5ff751b1ad30ad56e21b1"}}
  - {at: "2027-01-08T11:56:44Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:f8543b3c320237812e5fb26f12912052"}}
  - {at: "2027-01-08T11:56:44Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-08T11:56:44Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-08T11:56:44Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T15:55:39Z", by: "Openharness maintainers", event: relinked, definitions: {R3: [["tests/test_proof.py::test_code_that_no_check_runs", "tests/test_proof.py", test_code_that_no_check_runs, "65b482cc55a8"]]}}
