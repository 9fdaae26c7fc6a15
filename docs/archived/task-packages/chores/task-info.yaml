format: 1
id: TASK-5DZKT1C3
title: "Chores need no task, and a broken setup can be mended"
status: archived
summary: "Chores need no task, and a broken setup can be mended"
owner: "Openharness maintainers"
created_at: "2027-01-08"
updated_at: "2027-01-08"
collaboration:
  task_type: mechanical
history:
  - {at: "2027-01-08T16:47:23Z", by: "Openharness maintainers", event: created, base: "027c4005635645e19d723738829ffcbf2c061a2d", requirements: {R1: "A path under `chores` needs no task while the suite passes in the replay.", R2: "A change to comments and formatting needs no task under `require_verified`.", R3: "A pull request is installed by its own `setup`, which is tried before it lands."}}
  - {at: "2027-01-08T16:47:23Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: mechanical, seals: {requirements.md: "s1:3b2a087f92eac1e55b1f37970f3da6c4"}}
  - {at: "2027-01-08T16:47:23Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:e749834faad274dbdb72fa2ce24d0589"}}
  - {at: "2027-01-08T16:48:56Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:8df3b4dfbcd996a01b722e66c6a1c2af"}}
  - {at: "2027-01-08T16:48:56Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-08T16:48:56Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-08T16:48:56Z", by: "Openharness maintainers", event: gate, gate: archived}
