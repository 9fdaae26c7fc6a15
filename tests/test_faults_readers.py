"""A slice of campaigns/fuzz.py and campaigns/limits.py, and what they found."""

import sys
import zipfile
from itertools import islice

import pytest

from openharness.packs.result import Listing
from openharness.packs.spreadsheet import write_workbook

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


def test_a_value_that_ends_in_a_no_break_space_is_replaced_whole():
    fuzz.read_info("id: TASK-1\ntitle: One\nstatus: implementing\xa0\n")


def test_half_a_character_in_a_workbook(tmp_path):
    write_workbook(Listing("Cards", ["Term"], [["a\ud800"]]), file := tmp_path / "cards.xlsx")
    assert b">a?<" in zipfile.ZipFile(file).read("xl/sharedStrings.xml")
