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
  - {at: "2027-01-08T16:00:01Z", by: "Openharness maintainers", event: declared, promises: [{id: "TASK-EVXDFGPS:R5", how: replaced, name: "memory:R5", text: "`new` names related earlier tasks; `view` and `verify` name the decisions about the footprint's files.", by: R9}, {id: "TASK-EVXDFGPS:R6", how: replaced, name: "memory:R6", text: "`memory recheck` runs each distinct check of the verified tasks that a change meets, names what broke, reports a check whose files are gone as outdated, and writes nothing to the archive.", by: R10}]}
