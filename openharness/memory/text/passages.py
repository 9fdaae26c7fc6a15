"""A Markdown document cut into passages: at each heading, and between blocks when one grows long."""

from collections.abc import Callable, Iterator, Sequence

from openharness.memory.text.index import Passage
from openharness.model.markdown import Block

PASSAGE_LENGTH = 900


def split_passages(file: str, blocks: Sequence[Block], known_section: Callable[[str], str | None]) -> Iterator[Passage]:
    """A passage's section is the nearest known heading above it, or else the outermost one below the title."""
    above: list[Block] = []
    held: list[Block] = []
    length, is_bare = 0, False

    def passage() -> Passage:
        names = [name for heading in above if (name := known_section(heading.text))]
        outermost = next((heading.text for heading in above if heading.level > 1), above[0].text if above else "")
        heading = above[-1].text if above and not known_section(above[-1].text) else ""
        text = "\n".join(block.text for block in held)
        return Passage(file, (held or above[-1:])[0].line, names[-1] if names else outermost, heading, text)

    for block in blocks:
        is_heading = block.kind == "heading"
        # A heading with nothing under it, such as a check's title, may be all that is said.
        if (held and (is_heading or length + len(block.text) > PASSAGE_LENGTH)) or (is_bare and is_heading):
            yield passage()
            held, length = [], 0
        is_bare = is_heading and block.level > 1 and not known_section(block.text)
        if is_heading:
            above = [*(heading for heading in above if heading.level < block.level), block]
        else:
            held.append(block)
            length += len(block.text)
    if held or is_bare:
        yield passage()
