format: 1
id: TASK-CRC3JTMB
title: "A board in one HTML file"
status: archived
summary: "Everyone can see where work stands, offline and from a CI artifact."
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-04"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T12:19:17Z", by: "Openharness maintainers", event: created, base: "9d8e2b0ab4e69afff239f7ff637edf8a26cc5aa3"}
  - {at: "2027-01-04T12:19:18Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:dcbd98defac30076b126e5b67266dd24"}}
  - {at: "2027-01-04T12:19:18Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:8116c45bd2832671c8410dbea5462abc"}}
  - {at: "2027-01-04T12:19:18Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:820be1a278d6e3951adbe152d0b5a6f9"}}
  - {at: "2027-01-04T12:19:18Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:fd4980a014f255e858b720f5d4df1d16"}}
  - {at: "2027-01-04T12:40:56Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:41e1c9e78e0702f674de9ba36f0fdea9"}}
  - {at: "2027-01-04T12:40:56Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T12:40:56Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T12:40:56Z", by: "Openharness maintainers", event: gate, gate: archived}
