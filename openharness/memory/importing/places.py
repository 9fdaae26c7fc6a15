"""Where a passage goes in a package, going by its heading."""

import re
from collections.abc import Callable
from typing import NamedTuple

from openharness.model.layout import DETAILED, OVERVIEW, REQUIREMENTS, VERIFICATION
from openharness.model.sections import section_named

NOTES_FILE = "notes.md"


class Place(NamedTuple):
    document: str
    section: str = ""  # Without one, a passage is a section of its own.


PROBLEM, GOAL, NEEDS = (Place(REQUIREMENTS, name) for name in ("Problem", "Goal", "Requirements"))
APPROACH, DECISIONS = Place(OVERVIEW, "Approach"), Place(OVERVIEW, "Decisions")
CHANGES, TEST_PLAN = Place(DETAILED, "Changes"), Place(DETAILED, "Test plan")
SCOPE, DESIGN, DETAIL, PROOF, NOTES = map(Place, (REQUIREMENTS, OVERVIEW, DETAILED, VERIFICATION, NOTES_FILE))
SECTIONS = (PROBLEM, GOAL, NEEDS, APPROACH, DECISIONS, CHANGES, TEST_PLAN)

# From a heading, and the place of the section before it.
Router = Callable[[str, Place | None], Place]

REQUIREMENT = (
    r"requirements?|requisit[oi]s?|requerimientos?|exigences?|anforderung(?:en)?|vereisten?|wymagani[ea]"
    r"|требовани[ея]|вимог[аи]|yêu cầu|需求|要件|要求|요구 ?사항"
)
_KIND = r"(?:non |não |no |nicht ?|не)?(?:fun[ck]t?z?ion\w+|fonctionnel\w+|функциональные)|非?(?:功能性?|機能)|비?기능"
_DECISIONS = (
    r"(?:(?:key|design|technical|architectur(?:e|al)|implementation|and) )*decisions?"
    r"(?: made| closure| (?:and )?trade offs)?|决策闭合|决策与发现"
)
_PLACES = (
    (DECISIONS, _DECISIONS),
    (PROBLEM, r"why|motivation|root cause|背景|动机"),
    (GOAL, r"what changes|goals non goals"),
    (NEEDS, r"acceptance(?: criteria)?|crit\w+ (?:de|d|di) ac+e\w+|akzeptanzkriterien|критерии при[её]мки"),
    (NEEDS, r"[验驗]收(?:标准|標準)|受け?入れ?(?:基準|条件)|(?:인수|수용|승인) ?(?:조건|기준)"),
    (NEEDS, rf"(?:{_KIND})? ?(?:{REQUIREMENT}) ?(?:{_KIND})?(?: mandatory)?"),
    (SCOPE, r"non goals|out of scope|scope|constraints|assumptions|非目标|约束"),
    (APPROACH, r"(?:proposed )?solution|implementation (?:approach|plan)|实施步骤"),
    (CHANGES, r"impact|file changes|(?:modified|changed) files|files (?:modified|changed)|文件修改计划"),
    (TEST_PLAN, r"test(?:ing)? (?:strategy|design)"),
    (PROOF, r"success criteria|definition of done|验证设计|完成判定"),
)


def words(heading: str) -> str:
    """A heading without its number, its marks or a remark in brackets."""
    return " ".join(re.findall(r"[^\W\d_]+", re.sub(r"\([^()]*\)", "", heading).casefold()))


def place_named(heading: str) -> Place | None:
    plain = words(heading)
    name = section_named(plain)
    ours = (place for place in SECTIONS if place.section == name)
    return next(ours, None) or next((place for place, names in _PLACES if re.fullmatch(names, plain)), None)


def nested_place(heading: str, outer: Place) -> Place | None:
    if outer == NEEDS and words(heading) == "key entities":
        return DETAIL
    return DECISIONS if outer != DECISIONS and re.fullmatch(_DECISIONS, words(heading)) else None


def by_heading(otherwise: Place, own: dict[str, Place] | None = None) -> Router:
    """`own` holds the headings that mean something else in this file; the empty one is the text above them all."""
    return lambda heading, _before: (own or {}).get(words(heading)) or place_named(heading) or otherwise


def without_needs(otherwise: Place, own: dict[str, Place]) -> Router:
    """For a design, which may repeat the requirements but does not add to them."""
    route = by_heading(otherwise, own)
    return lambda heading, before: otherwise if route(heading, before) == NEEDS else route(heading, before)


def all_to(place: Place) -> Router:
    return lambda _heading, _before: place
