format: 1
id: TASK-FT37YCJ9
title: "The core: from proposing to archived on real evidence"
status: archived
summary: "Packages, gates, seals, evidence, the judge and the git hook."
owner: "Openharness maintainers"
created_at: "2027-01-02"
updated_at: "2027-01-02"
collaboration:
  task_type: structural
history:
  - {at: "2027-01-02T19:44:48Z", by: "Openharness maintainers", event: created, base: f6cd154e39b71dea83b16ac02e2e289b12095545}
  - {at: "2027-01-02T19:44:48Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: structural, seals: {requirements.md: "s1:2f9498372b15d8f9a077de5171e5841f"}}
  - {at: "2027-01-02T19:44:48Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:b31c9bab8f79c7b98ff94c98e0b810e9"}}
  - {at: "2027-01-02T19:44:48Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:ea4086e7d9dae3c9a2a118d6fe4d4ff3"}}
  - {at: "2027-01-02T19:44:48Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:5cb6a13c0d22384b0ba4eabc44198f25"}}
  - {at: "2027-01-02T19:46:15Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:fb03dcde7c5bcb04ac260c0048bf8a87"}}
  - {at: "2027-01-02T19:46:15Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-02T19:46:15Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-02T19:46:15Z", by: "Openharness maintainers", event: gate, gate: archived}
