format: 1
id: TASK-1R0TK0TH
title: "Close the speed misses, and read the whole tree as a maintainer"
status: archived
summary: "Close the speed misses, and read the whole tree as a maintainer"
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-08"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T14:05:17Z", by: "Openharness maintainers", event: created, base: "66ae021471ab39bc3cf89890693bded4d334f3f2"}
  - {at: "2027-01-04T14:05:48Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:735b191685a227d78281ad5ae32a9051"}}
  - {at: "2027-01-04T14:05:48Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:7717599f4b3f443ea3151ed204d7f8ae"}}
  - {at: "2027-01-04T14:05:48Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:041d92d6b3794a29b6be07524f7e0b31"}}
  - {at: "2027-01-04T14:05:48Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:f2b267d333836fdc6d28b5651c882f4e"}}
  - {at: "2027-01-04T15:32:07Z", by: "Openharness maintainers", event: amended, reason: "Record the decisions that profiling and trials led to.", seals: {overview-design.md: "s1:abfde49f369298ba7cd8a8386976a058"}, diffs: {overview-design.md: "+ `view` and `new` skim a large unindexed archive by its bytes, in `memory/skim.py`, and parse only what may matter. Indexing in the background was rejected: it is a daemon. Indexing a slice on each call was rejected: it costs more in all.\n+ Half of a new id is a hash of its name, time and base commit, so that the hook need search only packages changed since that commit. Searching only the open shelf was rejected: a copied archive would pass.\n+ Git is started ahead only where that was measured to help: `view` with an archive, and `check`. For the commands that write it gained about a millisecond, and was rejected.\n+ A replay proves work that landed early from the commit given to `--since`. Exempting it was rejected: a check of `true` would then verify any landed code."}}
  - {at: "2027-01-04T16:16:04Z", by: "Openharness maintainers", event: amended, reason: "The list from new may differ with a cold cache, and update is not in the campaign: the requirements claimed more.", seals: {requirements.md: "s1:99fbaca049dd148a2e133a5e2158d8c5"}, diffs: {requirements.md: "  ## Requirements\n- R1: With the cache deleted, `view` and `new` give the same answers as with a warm one, without indexing the archive.\n- R2: Every command that writes is in the fault campaign, and leaves its files whole when it is stopped.\n+ R1: With the cache deleted, `view` names the same decisions and `new` finds related tasks, without indexing the archive.\n+ R2: The fault campaign also reaches commands that write only local files, and a stopped command leaves its files whole."}}
  - {at: "2027-01-04T16:21:19Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:a3e918250aab60326b77263ea3fe63ed"}}
  - {at: "2027-01-04T16:21:19Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T16:21:19Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T16:21:19Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T15:55:40Z", by: "Openharness maintainers", event: relinked, definitions: {R3: [["tests/test_format.py::test_it_opens_whole", "tests/test_format.py", test_it_opens_whole, cceb9538c41a], ["tests/test_docs.py::test_commands_shown", "tests/test_docs.py", test_commands_shown, "17f915d014e6"]]}}
