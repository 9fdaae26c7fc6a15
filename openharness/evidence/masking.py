"""Takes secrets and local paths out of text that will be committed."""

import os
import re
import tempfile
from collections.abc import Iterable

MASK = "***"
MIN_SECRET_LENGTH = 6
_SECRET_NAME = re.compile(
    r"SECRET|TOKEN(?!IZER)|PASSW(?:OR)?D|PASSPHRASE|CREDENTIAL|APIKEY|AUTHORIZATION"
    r"|(?:^|_)(?:KEYS?|PASS|PAT|AUTH|DSN|COOKIE|WEBHOOK)(?:_|$)|_PWD$",
    re.IGNORECASE,
)
# The group `keep`, where there is one, is context that stays.
TOKEN_SHAPES = tuple(
    re.compile(shape)
    for shape in (
        r"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?s:.*?)(?:-----END [A-Z ]{1,50}-----|\Z)",
        r"(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|pypi-Ag|dop_v1_|shp(?:at|ss)_)(?=[a-z_]{0,40}[A-Z\d])[\w-]{20,}",
        r"(?<![A-Za-z])(?:sk-|[sr]k_(?:live|test)_)(?=[a-z-]{0,40}[A-Z\d])[\w-]{16,}",
        r"(?:AKIA|ASIA)[0-9A-Z]{16}",
        r"AIza[\w-]{35}",
        r"(?:xox[abeprs]|xapp)-[\w-]{10,}",
        r"(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}",
        r"(?P<keep>hooks\.slack\.com/services/)[\w/]{20,}",
        r"(?P<keep>://[^\s:/@]{0,200}:)[^\s/@]{1,400}(?=@)",
        r"(?P<keep>\bBearer )[\w.~+/=-]{16,}",
        r"(?i)(?P<keep>\bAuthorization[\"']?: *[\"']?(?:bearer|basic|token) )[\w.~+/=-]{8,}",
    )
)
_INSTALLED = re.compile(
    r"(?:(?<![\w.~/\\:-])/|(?<!\w)[A-Za-z]:[\\/])(?:[^\s\"':/\\]{1,80}[\\/]){1,20}?"
    r"(?=(?:site-packages|dist-packages|node_modules|lib[\\/]python3|bin[\\/]python))"
)


class Masker:
    def __init__(self, variables: Iterable[tuple[str, str]], top: str) -> None:
        values = [value for name, value in variables if _SECRET_NAME.search(name)]
        pieces = {piece.strip() for value in values for piece in (value, *value.splitlines())}
        self._secrets = sorted((piece for piece in pieces if len(piece) >= MIN_SECRET_LENGTH), key=len, reverse=True)
        folders = {top: ".", os.path.expanduser("~"): "~", tempfile.gettempdir(): "$TMPDIR"}
        spellings = {
            spelling: short
            for folder, short in reversed(folders.items())
            for spelling in (folder, os.path.realpath(folder), folder.replace("\\", "/"))
            if len(spelling) > 3
        }
        self._folders = sorted(spellings.items(), key=lambda pair: len(pair[0]), reverse=True)

    def secrets(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, MASK)
        for shape in TOKEN_SHAPES:
            text = shape.sub(lambda found: found.groupdict().get("keep", "") + MASK, text)
        return text

    def output(self, text: str) -> str:
        text = self.secrets(text)
        for folder, short in self._folders:
            text = re.sub(rf"(?<![\w.~-]){re.escape(folder)}(?![\w-])", short, text)
        return _INSTALLED.sub("…/", text)
