format: 1
id: TASK-TDGFK955
title: "Runtime workflows, installers, update and completion"
status: archived
summary: "Runtime workflows, installers, update and completion"
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-04"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T11:34:40Z", by: "Openharness maintainers", event: created, base: "7c1af4383d047ae519f8d42a00bc1f19fdeae82c"}
  - {at: "2027-01-04T11:34:40Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:d4cd262360176ecaec30683bed6559a2"}}
  - {at: "2027-01-04T11:34:40Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:f1902451794a0c0012014457535bfed7"}}
  - {at: "2027-01-04T11:34:40Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:631159af465dd1ace715710c36d81083"}}
  - {at: "2027-01-04T11:34:40Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:9ac98536ec36d91c1ce63ce1bd2fcb9f"}}
  - {at: "2027-01-04T11:55:06Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:bd91d7094e9b2091a8e3c2fbc327fc61"}}
  - {at: "2027-01-04T11:55:06Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T11:55:06Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T11:55:06Z", by: "Openharness maintainers", event: gate, gate: archived}
