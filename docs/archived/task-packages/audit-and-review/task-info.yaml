format: 1
id: TASK-VBAKWPJ5
title: "Audit, replay and reviews"
status: archived
summary: "CI re-runs the evidence, proves that the checks depend on the change, and tells the reviewer what to look at."
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-04"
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
