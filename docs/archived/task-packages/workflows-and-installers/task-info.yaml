format: 1
id: TASK-TDGFK955
title: "Runtime workflows, installers, update and completion"
status: archived
summary: "Runtime workflows, installers, update and completion"
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-08"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T11:34:40Z", by: "Openharness maintainers", event: created, base: "7c1af4383d047ae519f8d42a00bc1f19fdeae82c"}
  - {at: "2027-01-04T11:34:40Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:d4cd262360176ecaec30683bed6559a2"}}
  - {at: "2027-01-04T11:34:40Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:f1902451794a0c0012014457535bfed7"}}
  - {at: "2027-01-04T11:34:40Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:631159af465dd1ace715710c36d81083"}}
  - {at: "2027-01-04T11:34:40Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:9ac98536ec36d91c1ce63ce1bd2fcb9f"}}
  - {at: "2027-01-04T11:55:06Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:bd91d7094e9b2091a8e3c2fbc327fc61"}}
  - {at: "2027-01-04T11:55:06Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T11:55:06Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T11:55:06Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T15:55:40Z", by: "Openharness maintainers", event: relinked, definitions: {R1: [["tests/test_rwp.py::test_list_gives_summaries_and_view_the_whole", "tests/test_rwp.py", test_list_gives_summaries_and_view_the_whole, "49e200fe1689"], ["tests/test_rwp.py::test_create", "tests/test_rwp.py", test_create, "8ddc55d2a436"], ["tests/test_rwp.py::test_broken_workflow_hides_no_other", "tests/test_rwp.py", test_broken_workflow_hides_no_other, d426a73a575b]], R2: [["tests/test_rwp.py::test_arguments_input_and_exit_code", "tests/test_rwp.py", test_arguments_input_and_exit_code, f71a0e468171], ["tests/test_rwp.py::test_env_files", "tests/test_rwp.py", test_env_files, fddc017b00c6], ["tests/test_rwp.py::test_project_environment_gets_our_api_and_none_of_our_libraries", "tests/test_rwp.py", test_project_environment_gets_our_api_and_none_of_our_libraries, c17eaa80ccfe]], R3: [["tests/test_rwp_evidence.py::test_example_observes_a_server_up_to_the_archive", "tests/test_rwp_evidence.py", test_example_observes_a_server_up_to_the_archive, cd4c9041aa7d]], R4: [["tests/test_rwp_evidence.py::test_settings_are_masked_whatever_their_names", "tests/test_rwp_evidence.py", test_settings_are_masked_whatever_their_names, "159fb10506a1"], ["tests/test_rwp_evidence.py::test_no_check_runs_while_a_setting_could_leak", "tests/test_rwp_evidence.py", test_no_check_runs_while_a_setting_could_leak, "6355afbeacf9"]], R5: [["tests/test_install.py::test_plain_python", "tests/test_install.py", test_plain_python, b9ee6ddca3e2], ["tests/test_install.py::test_git_url_with_uv", "tests/test_install.py", test_git_url_with_uv, befcc1e175b9], ["tests/test_install.py::test_pipx", "tests/test_install.py", test_pipx, "7f969863fbe6"]], R6: [["tests/test_install.py::test_updating_from_a_checkout", "tests/test_install.py", test_updating_from_a_checkout, "10fb88f2856e"]], R7: [["tests/test_install_shells.py::test_tasks_and_workflows_are_offered", "tests/test_install_shells.py", test_tasks_and_workflows_are_offered, "022ad88f00be"], ["tests/test_install_shells.py::test_ci_passes_actionlint", "tests/test_install_shells.py", test_ci_passes_actionlint, f7fb9c93a81d]]}}
