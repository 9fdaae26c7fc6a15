"""A slice of campaigns/fuzz.py and campaigns/limits.py, and what they found."""

import sys
from itertools import islice

import pytest

if sys.platform != "linux":
    pytest.skip("forks, and reads /proc", allow_module_level=True)

from campaigns import fuzz, limits

# Each took minutes or more, when the time grew with the square of the size.
ONCE_SLOW = {"block": "---" + "\n" * 200_000 + "openharness:", "note": "<!-- openharness:note " * 45_000}


@pytest.mark.parametrize("name", list(ONCE_SLOW))
def test_long_repetition(name):
    assert fuzz.crash(ONCE_SLOW[name], fuzz.READERS[name][1], slow=float("inf")) is None


@pytest.mark.parametrize("name", list(fuzz.READERS))
def test_mutated_input_gets_a_result_or_a_refusal(name):
    for text, read in islice(fuzz.inputs(name, 0), 15):
        assert fuzz.crash(text, read, slow=float("inf")) is None, text


@pytest.mark.parametrize(
    "name", ["document of 4 GiB", "YAML aliases", "imported card of 4 GiB", "a write past the limit"]
)
def test_past_a_limit_under_a_memory_cap(repo, name):
    limits.past_the_limit(repo, name)
