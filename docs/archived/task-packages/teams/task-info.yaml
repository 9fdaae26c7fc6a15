format: 1
id: TASK-A1NQ9RY5
title: "Teams: continuity, lines and one writer"
status: archived
summary: "Any agent or person can pick a task up, and two never write the same thing."
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-04"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T11:54:41Z", by: "Openharness maintainers", event: created, base: "7ece5c4f4558c97fdd78c6280eea92e0ec0c88c6"}
  - {at: "2027-01-04T11:54:41Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:22f341d0adbb33e479aa0c3f63480c02"}}
  - {at: "2027-01-04T11:54:41Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:ff6a766b8ab0a0fd7fbdf35f93b78b6a"}}
  - {at: "2027-01-04T11:54:41Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:0203ecb5797e9e72ede265e41357a20c"}}
  - {at: "2027-01-04T11:54:41Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:8132f8f5420063d7eb645d45bdfc52a6"}}
  - {at: "2027-01-04T12:52:51Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:179c33a0ece42abc68d7f68542613ee9"}}
  - {at: "2027-01-04T12:52:51Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T12:52:51Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T12:52:51Z", by: "Openharness maintainers", event: gate, gate: archived}
