"""The part of a passage that shows why it matched."""

from typing import TYPE_CHECKING

from openharness.memory.text.forms import root
from openharness.model.text import one_line, shortened

if TYPE_CHECKING:
    from openharness.memory.text.query import Concept

_LEAD = 30  # Characters shown before the first match.


def excerpt(text: str, concepts: list[Concept], size: int) -> str:
    """The stretch of `size` bytes that holds the most of a query."""
    text = one_line(text)
    if len(text.encode(errors="replace")) <= size:
        return text
    folded = text.lower()
    spellings = [{root(wording.text.lower()) for wording in concept.wordings if wording.text} for concept in concepts]
    places = {at for forms in spellings for form in forms for at in (folded.find(form), folded.rfind(form)) if at >= 0}
    lead = min(_LEAD, size // 10)

    def held(start: int) -> int:
        window = shortened(folded[start : start + size], size)
        return sum(any(form in window for form in forms) for forms in spellings)

    start = max([0, *sorted(max(at - lead, 0) for at in places)], key=held)
    if start == 0:
        return shortened(text, size)
    return shortened(f"…{text[max(text.find(' ', start, start + lead) + 1, start) :]}", size)
