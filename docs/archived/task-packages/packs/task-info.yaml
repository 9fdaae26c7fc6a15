format: 1
id: TASK-6P54EXF4
title: "Packs: ready workflows that turn local data into evidence"
status: archived
summary: "Packs: ready workflows that turn local data into evidence"
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-08"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T12:40:27Z", by: "Openharness maintainers", event: created, base: bd43fc4158620e8e939123b44a7115fddab8c965}
  - {at: "2027-01-04T12:40:28Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:07c3de186476e37c046147ce9c295da1"}}
  - {at: "2027-01-04T12:40:28Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:05df8a3c33a9163efe04b416a1a17c75"}}
  - {at: "2027-01-04T12:40:28Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:5163f4a48e91e888c55ec9a9b4e1e2ab"}}
  - {at: "2027-01-04T12:40:28Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:a9b539b25472bf33e285b2bfbf28f9e7"}}
  - {at: "2027-01-04T12:49:08Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:a4277bce7fbbfb83d3bd61e6658d9ff8"}}
  - {at: "2027-01-04T12:49:08Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T12:49:08Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T12:49:08Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T15:55:39Z", by: "Openharness maintainers", event: relinked, definitions: {R1: [["tests/test_pack_tables.py::test_saved_in_any_way", "tests/test_pack_tables.py", test_saved_in_any_way, "9edf1cc37a0f"], ["tests/test_pack_tables.py::test_named_and_not_guessed", "tests/test_pack_tables.py", test_named_and_not_guessed, a072640811fe]], R2: [["tests/test_packs.py::test_entry_point_is_found_without_running_it", "tests/test_packs.py", test_entry_point_is_found_without_running_it, "794355bc5358"], ["tests/test_packs.py::test_listed_beside_the_projects_own_which_win", "tests/test_packs.py", test_listed_beside_the_projects_own_which_win, "85a5ac994349"], ["tests/test_packs.py::test_without_the_extra", "tests/test_packs.py", test_without_the_extra, "028ed02e5f6b"]], R3: [["tests/test_pack_ads.py::test_each_bid_is_decided_once_on_its_whole_target", "tests/test_pack_ads.py", test_each_bid_is_decided_once_on_its_whole_target, a653383c26a7], ["tests/test_pack_ads.py::test_readback_card_by_card", "tests/test_pack_ads.py", test_readback_card_by_card, "5d4a6c9239a3"]], R4: [["tests/test_pack_dataflow.py::test_profile", "tests/test_pack_dataflow.py", test_profile, c0f32dd04b1c], ["tests/test_pack_dataflow.py::test_filter", "tests/test_pack_dataflow.py", test_filter, "99df007a7c0c"], ["tests/test_pack_dataflow.py::test_assertions", "tests/test_pack_dataflow.py", test_assertions, d270e8d8a2a2], ["tests/test_pack_dataflow.py::test_a_large_file_gives_what_a_small_one_does", "tests/test_pack_dataflow.py", test_a_large_file_gives_what_a_small_one_does, "3bbb3729676f"]], R5: [["tests/test_pack_ops.py::test_periods_against_plan", "tests/test_pack_ops.py", test_periods_against_plan, "7ae71cbd8f54"], ["tests/test_pack_ops.py::test_unit_profit", "tests/test_pack_ops.py", test_unit_profit, a33fe657200b], ["tests/test_pack_ops.py::test_returns_and_bridge", "tests/test_pack_ops.py", test_returns_and_bridge, "9e9a700fd7b9"], ["tests/test_pack_ops.py::test_templates_pass_the_gates_and_their_checks_run", "tests/test_pack_ops.py", test_templates_pass_the_gates_and_their_checks_run, a8a9358be5d5]], R6: [["tests/test_pack_others.py::test_project_value", "tests/test_pack_others.py", test_project_value, "8d312646ea36"], ["tests/test_pack_others.py::test_symbol", "tests/test_pack_others.py", test_symbol, b7a468c3ef10], ["tests/test_pack_others.py::test_knowledge", "tests/test_pack_others.py", test_knowledge, deadea8d959f]]}}
