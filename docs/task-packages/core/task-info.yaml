format: 1
id: TASK-FT37YCJ9
title: "The core: from proposing to archived on real evidence"
status: proposing
summary: "Packages, gates, seals, evidence, the judge and the git hook."
owner: "Openharness maintainers"
created_at: "2027-01-02"
updated_at: "2027-01-02"
collaboration:
  task_type: structural
history:
  - {at: "2027-01-02T19:44:48Z", by: "Openharness maintainers", event: created, base: f6cd154e39b71dea83b16ac02e2e289b12095545}
