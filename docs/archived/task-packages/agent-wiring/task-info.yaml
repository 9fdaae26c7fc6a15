format: 1
id: TASK-D2C264T5
title: "Wire Claude Code, Codex and Cursor with one command"
status: archived
summary: "Wire Claude Code, Codex and Cursor with one command"
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-08"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T11:31:31Z", by: "Openharness maintainers", event: created, base: "7c1af4383d047ae519f8d42a00bc1f19fdeae82c"}
  - {at: "2027-01-04T11:31:31Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:1ee5ad60eeb22005e48d13b06ffeea0f"}}
  - {at: "2027-01-04T11:31:31Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:8d54744a3b1138754c52e390008b81ca"}}
  - {at: "2027-01-04T11:31:31Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:7add15846fd3c8b5547cfcb541de2cbc"}}
  - {at: "2027-01-04T11:31:31Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:20089094934408e42dc59a37919dcc8d"}}
  - {at: "2027-01-04T11:53:20Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:60384b851faa93ccfe68e8496733f954"}}
  - {at: "2027-01-04T11:53:20Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T11:53:20Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T11:53:20Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T15:55:38Z", by: "Openharness maintainers", event: relinked, definitions: {R1: [["tests/test_agents_context.py::test_each_state_shows_its_guide_once", "tests/test_agents_context.py", test_each_state_shows_its_guide_once, "14ba4f610106"]], R2: [["tests/test_agents_context.py::test_start_up_with_many_tasks", "tests/test_agents_context.py", test_start_up_with_many_tasks, b459a507c9c5], ["tests/test_agents_context.py::test_mechanical_task", "tests/test_agents_context.py", test_mechanical_task, c50146326400], ["tests/test_agents_context.py::test_standard_task", "tests/test_agents_context.py", test_standard_task, fb999e266ef3]], R3: [["tests/test_agents_wiring.py::test_merges_repeats_and_is_undone_byte_for_byte", "tests/test_agents_wiring.py", test_merges_repeats_and_is_undone_byte_for_byte, "9a0a1e8aad6a"], ["tests/test_agents_wiring.py::test_linked_instructions", "tests/test_agents_wiring.py", test_linked_instructions, "192bf1dc02d6"], ["tests/test_agents_wiring.py::test_unreadable_file_is_untouched_and_stops_no_other", "tests/test_agents_wiring.py", test_unreadable_file_is_untouched_and_stops_no_other, "60da1232c490"]], R4: [["tests/test_agents_hooks.py::test_briefing", "tests/test_agents_hooks.py", test_briefing, "3606dbcec78b"], ["tests/test_agents_hooks.py::test_shell_shortcuts", "tests/test_agents_hooks.py", test_shell_shortcuts, "54916c7919e9"], ["tests/test_agents_hooks.py::test_one_reminder", "tests/test_agents_hooks.py", test_one_reminder, db8fc17ec58a], ["tests/test_agents_hooks.py::test_never_fails", "tests/test_agents_hooks.py", test_never_fails, "1070dea53754"]], R5: [["tests/test_agents_wiring.py::test_doctor_names_each_fault_and_its_fixes_work", "tests/test_agents_wiring.py", test_doctor_names_each_fault_and_its_fixes_work, "6763189cd124"]], R6: [["tests/test_agents_wiring.py::test_what_is_added_after_init_survives_uninstall", "tests/test_agents_wiring.py", test_what_is_added_after_init_survives_uninstall, "04493385c5f9"], ["tests/test_agents_wiring.py::test_one_client_is_taken_out", "tests/test_agents_wiring.py", test_one_client_is_taken_out, "80a63d4c00a0"]]}}
