format: 1
id: TASK-7X5DWGB2
title: "Packages stay out of a docs site"
status: archived
summary: "Packages stay out of a docs site"
owner: "Openharness maintainers"
created_at: "2027-01-08"
updated_at: "2027-01-08"
collaboration:
  task_type: mechanical
history:
  - {at: "2027-01-08T16:45:10Z", by: "Openharness maintainers", event: created, base: "0a846b7090ea7239d48647fd8d0f3394f276e284", requirements: {R1: "`init` keeps task packages out of a `docs/` that is the source of a site.", R2: "`init --folder` moves all packages in one commit, and landed archives stay verified and frozen.", R3: "A package outside the folder is refused, with the command that moves it."}}
  - {at: "2027-01-08T16:45:10Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: mechanical, seals: {requirements.md: "s1:7a96b984b6df3c73f3ee5ed159edc927"}}
  - {at: "2027-01-08T16:45:10Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:8da4ed0b2617ad6a39d9e429314c28c0"}}
  - {at: "2027-01-08T16:47:02Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:98b7dea12c5a8e80b70e514de0c8b053"}}
  - {at: "2027-01-08T16:47:02Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-08T16:47:02Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-08T16:47:02Z", by: "Openharness maintainers", event: gate, gate: archived}
