format: 1
id: TASK-T8MQMXE5
title: "The archive is a specification that the gate keeps true"
status: archived
summary: "The archive is a specification that the gate keeps true"
owner: "Openharness maintainers"
created_at: "2027-01-08"
updated_at: "2027-01-08"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-08T14:57:46Z", by: "Openharness maintainers", event: created, base: "846ee974d182b84b68f950a0ff0396c874cdf6c7"}
  - {at: "2027-01-08T16:00:01Z", by: "Openharness maintainers", event: declared, promises: [{id: "TASK-EVXDFGPS:R5", how: replaced, name: "memory:R5", text: "`new` names related earlier tasks; `view` and `verify` name the decisions about the footprint's files.", by: R9}, {id: "TASK-EVXDFGPS:R6", how: replaced, name: "memory:R6", text: "`memory recheck` runs each distinct check of the verified tasks that a change meets, names what broke, reports a check whose files are gone as outdated, and writes nothing to the archive.", by: R10}]}
  - {at: "2027-01-08T16:07:55Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:4406e8ade71edfc681c6a1c661f5d422"}}
  - {at: "2027-01-08T16:07:55Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:9342f0eb73bada5e9667f5f0bebd1d5e"}}
  - {at: "2027-01-08T16:07:55Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:3ce66adcac177d3e924f21c7d6504dfa"}}
  - {at: "2027-01-08T16:07:55Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:99b4e3207f9c2f9b7158ad774e5e8265"}}
  - {at: "2027-01-08T16:27:21Z", by: "Openharness maintainers", event: run, result: failed, seals: {evidence.md: "s1:6022910224b84c3b8af4ce5d50280eca"}}
  - {at: "2027-01-08T16:27:54Z", by: "Openharness maintainers", event: amended, reason: "The reader of decisions moved, so the test of readers imports it from its new place", seals: {requirements.md: "s1:c68dcb7804e443f4ff6d2f9c1aa702e3", verification-design.md: "s1:d302089ee13559885332770f7d5a3d4c", evidence.md: "s1:4cdb4bac5303b7990f944edf4e2dcec5"}, diffs: {requirements.md: "+ R12: Our readers answer any input with a result or a refusal, and input past a limit is refused under a memory cap.", verification-design.md: "+ ### C12: readers\n+ covers: R12\n+ tests: `test_faults_readers.py`\n+ ``` sh\n+     ./tests/run tests/test_faults_readers.py\n+ ```"}}
  - {at: "2027-01-08T16:27:54Z", by: "Openharness maintainers", event: declared, reason: "The reader of decisions moved, so the test of readers imports it from its new place", promises: [{id: "TASK-S29VQWTG:R3", how: replaced, name: "survive-faults:R3", text: "Our readers answer any input with a result or a refusal, and input past a limit is refused under a memory cap.", by: R12}], seals: {evidence.md: "s1:4cdb4bac5303b7990f944edf4e2dcec5"}}
  - {at: "2027-01-08T16:28:10Z", by: "Openharness maintainers", event: amended, reason: "Name the tests of R12", seals: {verification-design.md: "s1:b23bb1d7d17948142d453d643abed87b", evidence.md: "s1:b7df90c79f808be660de4070e0ed8635"}, diffs: {verification-design.md: "  ### C12: readers\n- tests: `test_faults_readers.py`\n+ tests: `test_long_repetition`, `test_mutated_input_gets_a_result_or_a_refusal`, `test_past_a_limit_under_a_memory_cap`"}}
  - {at: "2027-01-08T16:37:15Z", by: "Openharness maintainers", event: run, result: passed, untried: [R1, R2, R3, R4, R5, R6, R7, R8, R9, R10, R11, R12], changes: "Recheck answers by promise, import adds capabilities, and MCP has one more tool", seals: {evidence.md: "s1:99a49c9217fb381b60d1e96ea9cae92b"}}
  - {at: "2027-01-08T16:37:16Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-08T16:37:16Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-08T16:37:16Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T17:18:11Z", by: "Openharness maintainers", event: relinked, definitions: {R4: [["tests/test_promises.py::test_a_promise_broken_by_accident_is_refused", "tests/test_promises.py", test_a_promise_broken_by_accident_is_refused, db3e13f53958], ["tests/test_promises.py::test_linking_another_test_is_no_way_around", "tests/test_promises.py", test_linking_another_test_is_no_way_around, b2a4cb65e451], ["tests/test_promises.py::test_only_replacing_lifts_it_and_the_rest_stands", "tests/test_promises.py", test_only_replacing_lifts_it_and_the_rest_stands, "8c6bd275885e"]]}}
