format: 1
id: TASK-RSZAGXC7
title: "init reads the project, and the CI job works on the first push"
status: archived
summary: "init reads the project, and the CI job works on the first push"
owner: "Openharness maintainers"
created_at: "2027-01-08"
updated_at: "2027-01-08"
collaboration:
  task_type: mechanical
history:
  - {at: "2027-01-08T16:56:01Z", by: "Openharness maintainers", event: created, base: "65ac93fd55cd858e536ddb62bd37030764d0e2c4", promises: [{id: "TASK-VBAKWPJ5:D1", how: retired, name: "audit-and-review:D1", text: "Replay runs in the checkout", by: ""}], requirements: {R1: "`init` writes the test command and the install step for each of ten package managers.", R2: "`doctor --run` tries both outside the checkout, and names a failure with a way forward.", R3: "The GitHub job brings the project's toolchains, submodules and LFS files, and passes actionlint and zizmor.", R4: "The job holds its own source, so a fork needs no variable.", R5: "The GitLab job makes no merge request pipeline of its own."}}
  - {at: "2027-01-08T16:57:10Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: mechanical, seals: {requirements.md: "s1:675aac7d905f891c2b2bcde4b1528723"}}
  - {at: "2027-01-08T16:57:11Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:4dce3415bcedecc8190d742d73def1b7"}}
  - {at: "2027-01-08T16:58:35Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:b1671c85ae5b4333b130e411933e6609"}}
  - {at: "2027-01-08T16:58:35Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-08T16:58:35Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-08T16:58:35Z", by: "Openharness maintainers", event: gate, gate: archived}
