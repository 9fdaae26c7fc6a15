"""The status, dates and other fields at the head of a document, however they are laid out."""

import re
from collections.abc import Iterator, Mapping
from itertools import takewhile

from openharness.memory.importing.dates import day_meant
from openharness.memory.importing.passages import Line, Outline, plain, sections
from openharness.memory.importing.places import words
from openharness.memory.importing.record import text_of
from openharness.memory.importing.statuses import is_status

STATUS = "status|state|estado|estatus|stato|statut|état|статус|状态|狀態|状態|ステータス|상태"
_CREATED = (
    "created(?: on| at| date)?|(?:creation|decision) date|date|creado|criado(?: em)?|creato|créée?(?: le)?|erstellt"
    "|fecha|data|datum|дата|создан[ао]?|[创創]建(?:时间|日期)?|建立日期|日期|作成日|日付|작성일|생성일|날짜"
)
_UPDATED = "(?:last )?(?:updated|modified)(?: on| at)?|actualizado|atualizado|aggiornato|更新(?:时间|日期|日)?"
_METADATA = "meta ?data|header|元数据"
_KNOWN = f"{STATUS}|{_CREATED}|{_UPDATED}"
_MAX_LINE = 2000
_BOLD_LABEL = re.compile(r"(?=(?:\*\*|__)[^\W_][^*_:：]{0,40}(?:[:：] ?(?:\*\*|__)|(?:\*\*|__) ?[:：]))")
_NEXT_LABEL = re.compile(rf"(?i)(?:[,;] *|(?<=[\d`]) +|  +| [-–—/] )(?=(?:{_KNOWN}) ?[:：])")
_SEPARATOR = re.compile(r"[|｜·•]|<br ?/?>")
_FIELD = re.compile(r"\W*([^:：]{1,40})[:：]\s*(.*)")
_RULE = re.compile(r"[\s>]*\|?[\s:|]*-[-\s:|]*")


class Header:
    """In a language whose labels are not known, a field is told by its value."""

    def __init__(self, document: Outline, front_matter: Mapping[str, object]) -> None:
        listed = [(label, text_of(value)) for label, value in front_matter.items()]
        self.fields = [(words(label), value) for label, value in (*listed, *_fields(document)) if value]

    def value(self, labels: str) -> str:
        return next((value for label, value in self.fields if re.fullmatch(labels, label)), "")

    @property
    def status(self) -> str:
        return self.value(STATUS) or next((value for _, value in self.fields if _is_only_a_status(value)), "")

    @property
    def created(self) -> str:
        others = (value for label, value in self.fields if not re.fullmatch(_UPDATED, label))
        return self.value(_CREATED) or next((value for value in others if _is_only_a_date(value)), "")

    @property
    def updated(self) -> str:
        return self.value(_UPDATED)


def _is_only_a_status(value: str) -> bool:
    return len(value) < 20 and is_status(value)


def _is_only_a_date(value: str) -> bool:
    return not re.search(r"[^\W\d]{2}", value) and bool(day_meant(value))


def _fields(document: Outline) -> Iterator[tuple[str, str]]:
    """Those above the first section, and then those that have a section to themselves."""
    yield from _in_lines(list(takewhile(lambda line: line.level < 2, document.lines)))
    for heading, lines in sections(document.lines):
        said = [plain(line.text) for line in lines if not line.is_code and plain(line.text)]
        if re.match(rf"(?i)\W*(?:{_KNOWN})\W*[:：].", heading):
            yield from _in_line(heading)
        elif re.fullmatch(_KNOWN, words(heading)):
            labelled = list(_in_lines(lines))
            yield from (pair for pair in labelled if re.fullmatch(_KNOWN, words(pair[0])))
            yield heading, "; ".join(said)
        elif re.fullmatch(_METADATA, words(heading)):
            yield from _in_lines(lines)
        elif len(said) == 1 and _is_only_a_status(said[0]):
            yield heading, said[0]


def _in_lines(lines: list[Line]) -> Iterator[tuple[str, str]]:
    texts = [line.text[:_MAX_LINE] for line in lines if not line.is_code]
    for at, text in enumerate(texts):
        cells = _cells(text)
        is_table_head = len(cells) > 1 and at + 2 < len(texts) and _RULE.fullmatch(texts[at + 1])
        if is_table_head and not any(is_status(cell) or day_meant(cell) for cell in cells):
            yield from zip(cells, _cells(texts[at + 2]), strict=False)
        elif len(cells) == 2 and not re.search("[:：].", cells[0]):
            yield cells[0], cells[1]
        else:
            yield from _in_line(text)


def _cells(text: str) -> list[str]:
    return [plain(cell) for cell in text.strip("> ").strip("|").split("|")]


def _in_line(text: str) -> Iterator[tuple[str, str]]:
    for stretch in _BOLD_LABEL.split(text):
        # What a user asked for is quoted whole, whatever marks it has.
        is_quotation = bool(re.search(r'["“]', stretch))
        pieces = [stretch] if is_quotation else _SEPARATOR.split(_NEXT_LABEL.sub("|", stretch))
        for piece in pieces:
            if found := _FIELD.match(plain(piece)):
                yield found[1], found[2].strip(" |·•,;\\—–-")
