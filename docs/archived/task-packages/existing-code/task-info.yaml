format: 1
id: TASK-DK21CK50
title: "An existing codebase can write down what it does"
status: archived
summary: "An existing codebase can write down what it does"
owner: "Openharness maintainers"
created_at: "2027-01-08"
updated_at: "2027-01-08"
collaboration:
  task_type: mechanical
history:
  - {at: "2027-01-08T16:37:18Z", by: "Openharness maintainers", event: created, base: "440386758192257fc6f9fe10fa42fd5f50cfa9af", existing: "true", requirements: {R1: "`new --existing` turns what the code already does into promises, tied to old or new tests, and the gate keeps them.", R2: "Such a task is refused if it changes code, or if its tests are missing or run none of the project."}}
  - {at: "2027-01-08T16:37:20Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: mechanical, seals: {requirements.md: "s1:e291080b4b81ddcc011cccf47e50738d"}}
  - {at: "2027-01-08T16:37:20Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:cbf2b99c7524ae749fe45ba9d0c13f27"}}
  - {at: "2027-01-08T16:39:47Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:541132aaf8647e96de65af8e2bc1c860"}}
  - {at: "2027-01-08T16:39:47Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-08T16:39:47Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-08T16:39:47Z", by: "Openharness maintainers", event: gate, gate: archived}
