format: 1
id: TASK-D2C264T5
title: "Wire Claude Code, Codex and Cursor with one command"
status: archived
summary: "Wire Claude Code, Codex and Cursor with one command"
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-04"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T11:31:31Z", by: "Openharness maintainers", event: created, base: "7c1af4383d047ae519f8d42a00bc1f19fdeae82c"}
  - {at: "2027-01-04T11:31:31Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:1ee5ad60eeb22005e48d13b06ffeea0f"}}
  - {at: "2027-01-04T11:31:31Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:8d54744a3b1138754c52e390008b81ca"}}
  - {at: "2027-01-04T11:31:31Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:7add15846fd3c8b5547cfcb541de2cbc"}}
  - {at: "2027-01-04T11:31:31Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:20089094934408e42dc59a37919dcc8d"}}
  - {at: "2027-01-04T11:53:20Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:60384b851faa93ccfe68e8496733f954"}}
  - {at: "2027-01-04T11:53:20Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T11:53:20Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T11:53:20Z", by: "Openharness maintainers", event: gate, gate: archived}
