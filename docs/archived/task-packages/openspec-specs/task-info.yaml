format: 1
id: TASK-6BEDZPDB
title: "The current specs of OpenSpec are imported as promises"
status: archived
summary: "The current specs of OpenSpec are imported as promises"
owner: "Openharness maintainers"
created_at: "2027-01-08"
updated_at: "2027-01-08"
collaboration:
  task_type: mechanical
history:
  - {at: "2027-01-08T16:42:22Z", by: "Openharness maintainers", event: created, base: "343d365f3a9070925bfc01a14f4e53a10c5ca60e", existing: "true", requirements: {R1: "`memory import` brings the current specs of OpenSpec in as untested promises, with modified, removed and renamed deltas applied."}}
  - {at: "2027-01-08T16:42:23Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: mechanical, seals: {requirements.md: "s1:29b8097908d8ec49cc0e57e37b095fa4"}}
  - {at: "2027-01-08T16:42:24Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:251a3feed5b4fcdf22d295b492ca57dc"}}
  - {at: "2027-01-08T16:43:34Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:8b1bf1c0248d4295f8094dc746a325a3"}}
  - {at: "2027-01-08T16:43:34Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-08T16:43:34Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-08T16:43:34Z", by: "Openharness maintainers", event: gate, gate: archived}
