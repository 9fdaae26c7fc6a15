format: 1
id: TASK-VB8GJSRV
title: "Imports drop nothing in silence, and search knows word forms"
status: archived
summary: "Imports drop nothing in silence, and search knows word forms"
owner: "Openharness maintainers"
created_at: "2027-01-08"
updated_at: "2027-01-08"
collaboration:
  task_type: mechanical
history:
  - {at: "2027-01-08T16:50:47Z", by: "Openharness maintainers", event: created, base: "14d61e97bc3f2b4e170ce761297a40f84656a88c", requirements: {R1: "Spec Kit features keep their dates, status and requirements, whatever their folder, layout or language.", R2: "An import names whatever it skipped, and whatever gave no requirement.", R3: "ADRs are imported as decisions, and superseded or rejected ones are not current.", R4: "Issues of beads are imported once each, and a bad line hides no others.", R5: "Search finds the other forms of a word outside English."}}
  - {at: "2027-01-08T16:51:13Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: mechanical, seals: {requirements.md: "s1:a914c15dcc6a5d72229f1e328880c0c4"}}
  - {at: "2027-01-08T16:51:13Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:9fa9dffac840c17dc31253cb7c0044a5"}}
  - {at: "2027-01-08T16:52:35Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:4eb2fa464e15b97035705d82cf6430c0"}}
  - {at: "2027-01-08T16:52:35Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-08T16:52:35Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-08T16:52:35Z", by: "Openharness maintainers", event: gate, gate: archived}
