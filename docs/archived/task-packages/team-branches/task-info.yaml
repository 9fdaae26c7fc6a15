format: 1
id: TASK-KYQQGW8H
title: "Branches as teams use them"
status: archived
summary: "Branches as teams use them"
owner: "Openharness maintainers"
created_at: "2027-01-08"
updated_at: "2027-01-08"
collaboration:
  task_type: mechanical
history:
  - {at: "2027-01-08T16:52:36Z", by: "Openharness maintainers", event: created, base: "54872a0725782d8bffeb8c003792b448995fd575", requirements: {R1: "A task is credited only with its own work, whichever branch it will be merged into.", R2: "A stacked task never asks for the task below it to run again.", R3: "A review outlives a clean merge of other lines, and no other edit.", R4: "A sparse checkout says which packages it lacks, and gives no answer without them.", R5: "A first push is audited in sha256 and reftable repositories."}}
  - {at: "2027-01-08T16:52:44Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: mechanical, seals: {requirements.md: "s1:3b9b972fc21c006243bea269a0f50294"}}
  - {at: "2027-01-08T16:52:44Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:c00ce659f2d1829a711a8ceb936d2a29"}}
  - {at: "2027-01-08T16:54:14Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:1b9570087451dfb1e8cd3131fb25134e"}}
  - {at: "2027-01-08T16:54:14Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-08T16:54:14Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-08T16:54:14Z", by: "Openharness maintainers", event: gate, gate: archived}
