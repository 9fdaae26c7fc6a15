"""What a record's status means, in the languages that records are most often written in."""

import re
import unicodedata

_DONE = (
    r"done|completed?|closed|finished|implemented|shipped|released|merged|resolved|archived|delivered"
    r"|(?:conclu[ií]d|completad|implementad|finalizad|terminad|completat|implementat)[oa]|complet[oa]|hecho|fatto"
    r"|(?:terminé|implémenté|livré)e?|fertig|erledigt|abgeschlossen|umgesetzt|implementiert|voltooid"
    r"|(?:реализован|заверш[её]н|выполнен|готов)[ао]?"
    r"|已?完成|已(?:关闭|发布|实现|归档|實作|實現)|(?:実装)?完了|実装済み?|(?:구현 ?)?완료"
)
_DROPPED = (
    r"won\W?t\W?(?:do|fix|implement)|will not do|not planned|cancell?ed|rejected|declined|dropped|abandoned|withdrawn"
    r"|obsolete|duplicate|invalid|deprecated|super[sc]eded|reverted|replaced|retired"
    r"|(?:cancelad|rechazad|rejeitad|reemplazad|su[bs]+titu[ií]d|superad|descartad|obsolet|deprecad|depreciad"
    r"|annullat|rifiutat|sostituit|superat|deprecat)[oa]|(?:annulé|rejeté|remplacé|déprécié|abandonné)e?|obsolète"
    r"|abgelehnt|verworfen|ersetzt|abgelöst|veraltet|überholt|vervangen|afgewezen"
    r"|(?:отклон[её]н|отмен[её]н|замен[её]н|устарел)[ао]?"
    r"|已?(?:取消|放弃|拒绝|废弃|弃用|廢棄|被?取代)|不做|却下|廃止|非推奨|置換済み?|폐기됨?|거부됨?|대체됨?"
)
_ACCEPTED = (
    r"accepted|approved|adopted|decided|agreed|active|amended|final|ratified"
    r"|(?:aceptad|aceit|aprobad|aprovad|accettat|approvat)[oa]|(?:accepté|approuvé|adopté|validé)e?"
    r"|akzeptiert|angenommen|beschlossen|entschieden|geaccepteerd|(?:принят|утвержд[её]н)[ао]?"
    r"|已?(?:接受|采纳|採納|批准|通过)|(?:承認|採用|採択)(?:済み?)?|(?:승인|채택)됨?"
)
_OPEN = (
    r"proposed|proposal|draft|pending|open|on hold|deferred|wip|in progress|(?:in|under) (?:review|discussion)"
    r"|propuest[oa]|propost[oa]|borrador|rascunho|bozza|proposée?|brouillon|vorgeschlagen|entwurf|voorgesteld"
    r"|предложен[ао]?|черновик|提议|提案中?|草稿|草案|제안됨?|초안"
)
# What may follow a status, which "Dropped the index" and "Done badly" do not have.
_REMARK = r"\s*$|\s*[^\w\s]|\s+\d|\s+(?:by|on|in|of|and|as|with|por|pel[oa]|el|em|par|le|da|il|durch|am|door|adr)\b"
_IN_PART = re.compile(r"\bin part\b|parti(?:al|el)|partly|parcial|parzial|teilweise|частичн|部分|一部", re.IGNORECASE)


def _says(words: str, status: str) -> bool:
    """A status may carry an emoji before it and a remark after it."""
    plain = unicodedata.normalize("NFKC", status).replace("_", " ")
    return bool(re.match(rf"\W*(?:{words})(?:{_REMARK})", plain, re.IGNORECASE))


def means_done(status: str) -> bool:
    return _says(_DONE, status)


def means_accepted(status: str) -> bool:
    return _says(f"{_ACCEPTED}|{_DONE}", status)


def means_open(status: str) -> bool:
    return _says(_OPEN, status)


def is_status(text: str) -> bool:
    return _says(f"{_ACCEPTED}|{_DONE}|{_OPEN}|{_DROPPED}", text)


def is_partial(text: str) -> bool:
    return bool(_IN_PART.search(text))


def dropped_because(status: str) -> str:
    return f"The source gives its status as: {status}" if _says(rf"(?:closed\W+)?(?:{_DROPPED})", status) else ""
