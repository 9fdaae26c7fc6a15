format: 1
id: TASK-Z7R39VF6
title: "A large feature lands in parts"
status: archived
summary: "A large feature lands in parts"
owner: "Openharness maintainers"
created_at: "2027-01-08"
updated_at: "2027-01-08"
collaboration:
  task_type: mechanical
history:
  - {at: "2027-01-08T16:39:48Z", by: "Openharness maintainers", event: created, base: e85bc58724cb8295bd8a51acce11115ba0ac99e3, existing: "true", requirements: {R1: "With `--parent`, a plan and two parallel parts take six commands, and the parent shows its progress by requirement.", R2: "A parent is closed by running the tests of its parts, and is not verified without them.", R3: "Parts can be abandoned and can have parts of their own, and an amendment of the parent shows on those that it affects.", R4: "A cycle, or an unknown task or requirement, is refused and changes nothing."}}
  - {at: "2027-01-08T16:39:48Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: mechanical, seals: {requirements.md: "s1:04a9638b9c2a14c55950b2d7dfe9c866"}}
  - {at: "2027-01-08T16:39:48Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:a78c9ace68a2005f6f06139e3c2e65e5"}}
  - {at: "2027-01-08T16:42:22Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:2be2954ca14a1450ce499ad0a05a4ff4"}}
  - {at: "2027-01-08T16:42:22Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-08T16:42:22Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-08T16:42:22Z", by: "Openharness maintainers", event: gate, gate: archived}
