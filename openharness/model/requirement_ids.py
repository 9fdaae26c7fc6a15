"""How a requirement's id is spelled: `R2`, or one of a team's own, such as `NFR-1`, `REQ-AUTH-02` or `R2.1`."""

import re
import unicodedata

# `R2` has rules of its own, and `D2` names a decision.
_NOT_PLAIN = r"(?![RrDd]-?\d+(?![A-Za-z\d]|\.\d))"
_PREFIX = r"(?:[A-Za-z]{1,10}(?:-[A-Za-z]{1,12}){0,2}|[\u4e00-\u9fff]{2,5})"
OWN_ID = rf"(?<![A-Za-z\d]){_NOT_PLAIN}{_PREFIX}-?\d{{1,6}}(?:\.\d{{1,3}}){{0,3}}[A-Za-z]?(?![A-Za-z\d])"


def own_id(typed: str) -> str | None:
    """Returns the id in the letter case in which it is kept, if that is all that was typed."""
    text = unicodedata.normalize("NFKC", typed.strip())
    if not re.fullmatch(OWN_ID, text):
        return None
    return text[:-1].upper() + text[-1].lower()


def is_plain(name: str) -> bool:
    return name[:1] == "R" and name[1:].isdecimal()
