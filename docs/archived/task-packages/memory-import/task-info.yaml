format: 1
id: TASK-A69E4YD8
title: "Import the records of other tools"
status: archived
summary: "Import the records of other tools"
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-04"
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
