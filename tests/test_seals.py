"""Seals survive formatting, break on words, and never change between releases."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openharness.model.checks import blank_check, execution_digest
from openharness.model.seals import seal

SAMPLE = """\
# Title

Some *words* with `a_b  code` and snake_case.

- [ ] R1: 中文的句子，和 English 混排。
1. first

| a | b |
|---|:-:|
| 1 | 2 |

> quoted
> text

```sh
if true; then
  echo "two  spaces"
fi
```
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "s1:e3b0c44298fc1c149afbf4c8996fb924"),
        ("Plain words.", "s1:ec8243eee98ca99f93b9fa58ca6b8d76"),
        ("- R1：中文\n", "s1:2d01ba5d1ea93e314e4d097938f06700"),
        (SAMPLE, "s1:26ac8d367494931bf4c19d2a656eb300"),
    ],
)
def test_golden_vectors(text, expected):
    assert seal(text) == expected


def test_golden_digest_of_a_check():
    assert execution_digest(blank_check("C1", "") | {"command": "make 测试", "env": {"A": "1"}}) == "fe92c35b440ff6e8"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("# Title", "\ufeff# Title  "),
        ("\n", "  \n"),
        ("# Title", "Title\n====="),
        ("# Title", "# Title #"),
        ("Some *words* with", "Some\n_words_\nwith"),
        ("snake_case", "snake\\_case"),
        ("- [ ]", "* [x]"),
        ("1. first", "\n7) first"),
        ("中文的句子", "中文的\n  句子"),
        ("和 English 混排", "和English混排"),
        ("| a | b |\n|---|:-:|", "a   | b\n--- | :---:"),
        ("> quoted\n> text", "> quoted text"),
        ("```", "~~~~"),
        ("\n\n", "\n\n\n"),
    ],
)
def test_formatting_leaves_it_intact(old, new):
    assert old in SAMPLE and seal(SAMPLE.replace(old, new)) == seal(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Some", "No"),
        ("Some", "some"),
        ("snake_case", "snake case"),
        ("a_b", "a*b"),
        ("中文", "英文"),
        ("| 1 | 2 |", "| 12 | |"),
        ("two  spaces", "two spaces"),
        ("  echo", "echo"),
        ("then\n  echo", "then echo"),
        ("```sh", "```text"),
        ("# Title", "Title"),
        ("# Title", "    # Title"),
        ("- [ ] R1", "<!-- - [ ] R1"),
        ("- [ ] R1", "R1"),
        ("*words*", "~~words~~"),
        ("fi\n```", "```\nfi"),
    ],
)
def test_words_and_commands_break_it(old, new):
    assert old in SAMPLE and seal(SAMPLE.replace(old, new)) != seal(SAMPLE)


WORDS = st.lists(st.text("abcé中文，", min_size=1, max_size=6), min_size=1, max_size=30)


@given(WORDS, st.integers(7, 40))
def test_any_wrapping(words, width):
    wrapped = textwrap.fill(" ".join(words), width, initial_indent="* ", subsequent_indent="  ", break_long_words=False)
    assert seal(wrapped) == seal("- " + " ".join(words))


@given(WORDS, st.data())
def test_any_dropped_word(words, data):
    at = data.draw(st.integers(0, len(words) - 1))
    assert seal(" ".join(words[:at] + words[at + 1 :])) != seal(" ".join(words))
