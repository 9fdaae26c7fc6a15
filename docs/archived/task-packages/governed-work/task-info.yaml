format: 1
id: TASK-0YKBMWC5
title: "Run a builder unattended, under grants and confirmations"
status: archived
summary: "Run a builder unattended, under grants and confirmations"
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-04"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T12:13:23Z", by: "Openharness maintainers", event: created, base: "9d8e2b0ab4e69afff239f7ff637edf8a26cc5aa3"}
  - {at: "2027-01-04T12:13:23Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:38edf52c6ba069d6f602e24d540e05fd"}}
  - {at: "2027-01-04T12:13:23Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:7e6f5a0764f0c07b1ad38771711ca15e"}}
  - {at: "2027-01-04T12:13:23Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:7fbf6d84e3f47b9dd66b3cbab8b4223a"}}
  - {at: "2027-01-04T12:13:23Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:42ed234afc1341bfb012bafcdec6083d"}}
  - {at: "2027-01-04T12:38:10Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:648e26b97552f81d858708f5cc8adefa"}}
  - {at: "2027-01-04T12:38:11Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T12:38:11Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T12:38:11Z", by: "Openharness maintainers", event: gate, gate: archived}
