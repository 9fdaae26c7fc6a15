format: 1
id: TASK-R1XGPQPP
title: "A replay leaves the checkout alone"
status: archived
summary: "A replay leaves the checkout alone"
owner: "Openharness maintainers"
created_at: "2027-01-08"
updated_at: "2027-01-08"
collaboration:
  task_type: mechanical
history:
  - {at: "2027-01-08T16:43:35Z", by: "Openharness maintainers", event: created, base: "7767e96eb0dd5bee14ff3026ea6343842312df87", existing: "true", promises: [{id: "TASK-VBAKWPJ5:R2", how: replaced, name: "audit-and-review:R2", text: "`audit --replay` fails a forged receipt and checks that pass without the change, and always restores the checkout.", by: R1}], requirements: {R1: "`audit --replay` fails a forged receipt and checks that pass without the change, and leaves uncommitted work alone."}}
  - {at: "2027-01-08T16:43:35Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: mechanical, seals: {requirements.md: "s1:ff2814f72873522aac4d01bca80249d4"}}
  - {at: "2027-01-08T16:43:35Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:a510fed96f6b5accb670e0cbb235a373"}}
  - {at: "2027-01-08T16:44:39Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:8d98cae6c1cbdd2cdb747c7af944197d"}}
  - {at: "2027-01-08T16:44:40Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-08T16:44:40Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-08T16:44:40Z", by: "Openharness maintainers", event: gate, gate: archived}
