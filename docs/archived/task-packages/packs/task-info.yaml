format: 1
id: TASK-6P54EXF4
title: "Packs: ready workflows that turn local data into evidence"
status: archived
summary: "Packs: ready workflows that turn local data into evidence"
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-04"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T12:40:27Z", by: "Openharness maintainers", event: created, base: bd43fc4158620e8e939123b44a7115fddab8c965}
  - {at: "2027-01-04T12:40:28Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:07c3de186476e37c046147ce9c295da1"}}
  - {at: "2027-01-04T12:40:28Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:05df8a3c33a9163efe04b416a1a17c75"}}
  - {at: "2027-01-04T12:40:28Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:5163f4a48e91e888c55ec9a9b4e1e2ab"}}
  - {at: "2027-01-04T12:40:28Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:a9b539b25472bf33e285b2bfbf28f9e7"}}
  - {at: "2027-01-04T12:49:08Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:a4277bce7fbbfb83d3bd61e6658d9ff8"}}
  - {at: "2027-01-04T12:49:08Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T12:49:08Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T12:49:08Z", by: "Openharness maintainers", event: gate, gate: archived}
