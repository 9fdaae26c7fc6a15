format: 1
id: TASK-H495JXRF
title: "Speed through every door, and one shape"
status: proposing
summary: "Go over the whole product for speed, shape and the manual."
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-04"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T12:26:44Z", by: "Openharness maintainers", event: created, base: "9314417b21808f5a7011d8eaf72aa2a4783b19cb"}
