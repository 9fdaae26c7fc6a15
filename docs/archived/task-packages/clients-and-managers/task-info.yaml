format: 1
id: TASK-5HZMMFSR
title: "The gate is really active, and two more clients are wired"
status: archived
summary: "The gate is really active, and two more clients are wired"
owner: "Openharness maintainers"
created_at: "2027-01-08"
updated_at: "2027-01-08"
collaboration:
  task_type: mechanical
history:
  - {at: "2027-01-08T16:54:17Z", by: "Openharness maintainers", event: created, base: f0e32a74f6dad5a498d0d1f03816598c2d893d05, requirements: {R1: "Code that a formatter stages after the gate is judged before it is committed.", R2: "In a jj repository, `init` and `doctor` say that the gate is not active.", R3: "Copilot gets the briefing and the warnings once, in its own form.", R4: "Codex and Gemini run checks in their shell, which has the variables that their MCP server lacks.", R5: "Where PowerShell would go on after a failing program, the check fails all the same."}}
  - {at: "2027-01-08T16:54:35Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: mechanical, seals: {requirements.md: "s1:ef534fafb29f8e2e6e4c3a3fd4d385ec"}}
  - {at: "2027-01-08T16:54:35Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:27301af5478205d184cb0d3b77d2e868"}}
  - {at: "2027-01-08T16:56:00Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:6ea13442539814de6a2c9601792098ed"}}
  - {at: "2027-01-08T16:56:00Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-08T16:56:00Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-08T16:56:00Z", by: "Openharness maintainers", event: gate, gate: archived}
