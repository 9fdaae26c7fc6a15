format: 1
id: TASK-1R0TK0TH
title: "Close the speed misses, and read the whole tree as a maintainer"
status: implementing
summary: "Close the speed misses, and read the whole tree as a maintainer"
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-04"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T14:05:17Z", by: "Openharness maintainers", event: created, base: "66ae021471ab39bc3cf89890693bded4d334f3f2"}
  - {at: "2027-01-04T14:05:48Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:735b191685a227d78281ad5ae32a9051"}}
  - {at: "2027-01-04T14:05:48Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:7717599f4b3f443ea3151ed204d7f8ae"}}
  - {at: "2027-01-04T14:05:48Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:041d92d6b3794a29b6be07524f7e0b31"}}
  - {at: "2027-01-04T14:05:48Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:f2b267d333836fdc6d28b5651c882f4e"}}
