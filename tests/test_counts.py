"""Counting tests from the closing lines of each runner."""

import pytest

from openharness.evidence.counts import Tally

NODE = "{0} tests 3\n{0} suites 0\n{0} pass 2\n{0} fail 0\n{0} cancelled 0\n{0} skipped 1\n{0} todo 0\n"
CARGO = "test result: {}. {} passed; {} failed; {} ignored; 0 measured; 0 filtered out; finished in 0.00s\n"


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("===== 1 failed, 12 passed, 2 skipped, 1 xfailed, 3 warnings in 61.20s (0:01:01) =====", (12, 1, 3)),
        ("4 passed, 2 deselected in 0.02s", (4, 0, 0)),
        ("2 passed, 5 subtests passed in 0.02s", (2, 0, 0)),
        ("1 error in 0.10s", (0, 1, 0)),
        ("===== no tests ran in 0.01s =====", (0, 0, 0)),
        ("3 deselected in 0.01s", (0, 0, 0)),
        ("1/3 tests collected (2 deselected) in 0.01s", (0, 0, 0)),
        ("Ran 5 tests in 0.001s\n\nOK (skipped=2, expected failures=1)", (2, 0, 3)),
        ("Ran 5 tests in 0.001s\n\nFAILED (failures=1, errors=1)", (3, 2, 0)),
        ("Ran 0 tests in 0.000s\n\nNO TESTS RAN", (0, 0, 0)),
        ("Test Suites: 1 passed, 1 total\nTests:       1 skipped, 1 todo, 12 passed, 14 total", (12, 0, 2)),
        ("No tests found, exiting with code 0", (0, 0, 0)),
        (" Test Files  1 passed (1)\n      Tests  2 passed | 1 skipped | 1 todo (4)", (2, 0, 2)),
        ("No test files found, exiting with code 0", (0, 0, 0)),
        (NODE.format("#"), (2, 0, 1)),
        (NODE.format("ℹ"), (2, 0, 1)),
        (
            "--- PASS: TestA (0.00s)\n    --- PASS: TestA/s (0.00s)\n--- SKIP: TestB (0.00s)\nPASS\nok  \tm\t0.002s",
            (1, 0, 1),
        ),
        (
            '{"Time":"2027-01-02T19:21:38Z","Action":"output","Test":"TestB","Output":"--- SKIP: TestB (0.00s)\\n"}',
            (0, 0, 1),
        ),
        ("ok  \tm\t0.002s\n?   \tm/e\t[no test files]", None),
        ("ok  \tm\t0.003s [no tests to run]\n?   \tm/e\t[no test files]", (0, 0, 0)),
        ("testing: warning: no tests to run\nPASS\nok  \tm\t0.002s", (0, 0, 0)),
        ("FAIL\tm\t0.002s", (0, 1, 0)),
        (CARGO.format("ok", 3, 0, 1) + CARGO.format("ok", 0, 0, 0), (3, 0, 1)),
        (CARGO.format("FAILED", 3, 2, 0), (3, 2, 0)),
        ("2 passed in 0.1s\nRan 1 test in 0.0s\n\nOK", (3, 0, 0)),
        ("All checks passed!\nOK\nFound 0 errors in 3 files\nbuilt 3 modules in 0.2s", None),
    ],
)
def test_closing_lines(output, expected):
    for pieces in ([output], output.splitlines(keepends=True)):
        tally = Tally()
        for piece in pieces:
            tally.feed(piece)
        assert (tally.counts and tuple(tally.counts.values())) == expected
