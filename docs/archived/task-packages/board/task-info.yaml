format: 1
id: TASK-CRC3JTMB
title: "A board in one HTML file"
status: archived
summary: "Everyone can see where work stands, offline and from a CI artifact."
owner: "Openharness maintainers"
created_at: "2027-01-04"
updated_at: "2027-01-08"
collaboration:
  task_type: standard
history:
  - {at: "2027-01-04T12:19:17Z", by: "Openharness maintainers", event: created, base: "9d8e2b0ab4e69afff239f7ff637edf8a26cc5aa3"}
  - {at: "2027-01-04T12:19:18Z", by: "Openharness maintainers", event: gate, gate: requirements_designed, type: standard, seals: {requirements.md: "s1:dcbd98defac30076b126e5b67266dd24"}}
  - {at: "2027-01-04T12:19:18Z", by: "Openharness maintainers", event: gate, gate: overview_designed, seals: {overview-design.md: "s1:8116c45bd2832671c8410dbea5462abc"}}
  - {at: "2027-01-04T12:19:18Z", by: "Openharness maintainers", event: gate, gate: detailed_designed, seals: {detailed-design.md: "s1:820be1a278d6e3951adbe152d0b5a6f9"}}
  - {at: "2027-01-04T12:19:18Z", by: "Openharness maintainers", event: gate, gate: verification_designed, seals: {verification-design.md: "s1:fd4980a014f255e858b720f5d4df1d16"}}
  - {at: "2027-01-04T12:40:56Z", by: "Openharness maintainers", event: run, result: passed, seals: {evidence.md: "s1:41e1c9e78e0702f674de9ba36f0fdea9"}}
  - {at: "2027-01-04T12:40:56Z", by: "Openharness maintainers", event: gate, gate: implemented}
  - {at: "2027-01-04T12:40:56Z", by: "Openharness maintainers", event: gate, gate: verified}
  - {at: "2027-01-04T12:40:56Z", by: "Openharness maintainers", event: gate, gate: archived}
  - {at: "2027-01-08T15:55:38Z", by: "Openharness maintainers", event: relinked, definitions: {R1: [["tests/test_board.py::test_only_an_earlier_board_is_replaced", "tests/test_board.py", test_only_an_earlier_board_is_replaced, "28b3be8add06"], ["tests/test_board.py::test_no_local_path_and_no_markup_from_a_package", "tests/test_board.py", test_no_local_path_and_no_markup_from_a_package, "5127f786c814"]], R2: [["tests/test_board.py::test_it_agrees_with_the_command_line", "tests/test_board.py", test_it_agrees_with_the_command_line, b12ab52dc71e]], R3: [["tests/test_board_browser.py::test_each_view_by_mouse_and_keyboard", "tests/test_board_browser.py", test_each_view_by_mouse_and_keyboard, "920f57315050"]], R4: [["tests/test_board.py::test_a_broken_package_shows_as_such_and_hides_no_other", "tests/test_board.py", test_a_broken_package_shows_as_such_and_hides_no_other, "0ca442371754"], ["tests/test_board.py::test_no_local_path_and_no_markup_from_a_package", "tests/test_board.py", test_no_local_path_and_no_markup_from_a_package, "5127f786c814"]], R5: [["tests/test_board_browser.py::test_text_stays_text_and_fits_a_phone_in_chinese", "tests/test_board_browser.py", test_text_stays_text_and_fits_a_phone_in_chinese, e4d10d690843], ["tests/test_board_browser.py::test_five_thousand_tasks_draw_few_elements", "tests/test_board_browser.py", test_five_thousand_tasks_draw_few_elements, "7dcdee76a0dc"]]}}
