format: 1
id: TASK-T8MQMXE5
title: "The archive is a specification that the gate keeps true"
status: proposing
summary: "The archive is a specification that the gate keeps true"
owner: "Openharness maintainers"
created_at: "2027-01-08"
updated_at: "2027-01-08"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-08T14:57:46Z", by: "Openharness maintainers", event: created, base: "846ee974d182b84b68f950a0ff0396c874cdf6c7"}
