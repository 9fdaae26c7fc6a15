format: 1
id: TASK-5FW2S0H9
title: "Fix what a newcomer stumbled on"
status: archived
summary: "A first trial found checks and requirements that were dropped silently, honest reverts and merges that were refused, and fixes that misled."
owner: "Openharness maintainers"
created_at: "2027-01-02"
updated_at: "2027-01-02"
collaboration:
  task_type: mechanical
history:
  - {at: "2027-01-02T19:47:37Z", by: "Openharness maintainers", event: created, base: "27dc8b79e8119a7bf69979c2af945642baf6f2b7"}
  - {at: "2027-01-02T19:47:37Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: mechanical, seals: {requirements.md: "s1:ad2f4bbbe3bfeabdcb29120516e6dfe4"}}
  - {at: "2027-01-02T19:47:37Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:a46680d4e4492eae758872e03b9dba38"}}
  - {at: "2027-01-02T19:47:53Z", by: "Openharness maintainers", event: run, result: failed, failed: [C1], seals: {evidence.md: "s1:808a8a4314ae254458d3cd405fa3998f"}}
  - {at: "2027-01-02T19:48:59Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:cededaaff5671d742727d79f67bb4049"}}
  - {at: "2027-01-02T19:48:59Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-02T19:48:59Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-02T19:48:59Z", by: "Openharness maintainers", event: gate, gate: archived}
