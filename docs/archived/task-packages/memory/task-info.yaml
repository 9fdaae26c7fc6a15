format: 1
id: TASK-EVXDFGPS
title: "Memory: search, why, decisions and recheck"
status: archived
summary: "The archive answers questions, and warns before a decision is undone."
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-04"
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
