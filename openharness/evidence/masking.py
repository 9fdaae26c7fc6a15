"""Takes secrets and local paths out of text that will be committed."""

import json
import os
import re
import tempfile
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

from openharness.evidence.credentials import MASK, mask_credentials
from openharness.evidence.env_files import read_env_files
from openharness.model.layout import enclosing_roots
from openharness.model.text import one_line

MIN_SECRET_LENGTH, MIN_WORD_LENGTH = 6, 3
_SWITCHES = ("true", "false", "yes", "off")
_SECRET_NAME = re.compile(
    r"SECRET|TOKEN(?!IZER)|PASSW(?:OR)?D|PASSPHRASE|CREDENTIAL|APIKEY|AUTHORIZATION"
    r"|(?:^|_)(?:KEYS?|PASS|PAT|AUTH|DSN|COOKIE|WEBHOOK)(?:_|$)|_PWD$",
    re.IGNORECASE,
)
_INSTALLED = re.compile(
    r"(?:(?<![\w.~/\\:-])/|(?<!\w)[A-Za-z]:[\\/])(?:[^\s\"':/\\]{1,80}[\\/]){1,20}?"
    r"(?=(?:site-packages|dist-packages|node_modules|lib[\\/]python3|bin[\\/]python))"
)


class Masker:
    """Hides the variables whose names look secret, and every value in the `.env` files at and above a root."""

    def __init__(self, variables: Iterable[tuple[str, str]], top: str, root: str = "") -> None:
        pairs = list(variables)
        self._environment = dict(pairs)
        self._secrets: list[str] = []
        self._short: set[str] = set()
        self._hide(value for name, value in pairs if _SECRET_NAME.search(name))
        self.hide_env_files(top, root)
        folders = {top: ".", os.path.expanduser("~"): "~", tempfile.gettempdir(): "$TMPDIR"}
        spellings = {
            spelling: short
            for folder, short in reversed(folders.items())
            for spelling in (folder, os.path.realpath(folder), folder.replace("\\", "/"))
            if len(spelling) > 3
        }
        self._folders = sorted(spellings.items(), key=lambda pair: len(pair[0]), reverse=True)

    def hide_env_files(self, top: str, root: str) -> None:
        settings = [pair for each in enclosing_roots(root) for pair in read_env_files(top, each, self._environment)]
        # A value that overrides a file's is as private as the file's own.
        settings += [(name, self._environment[name]) for name, _ in settings if name in self._environment]
        self._hide(value for _, value in settings)
        self._short |= {_short_shape(name, value.strip()) for name, value in settings if _is_short(value.strip())}

    def _hide(self, values: Iterable[str]) -> None:
        pieces = {piece.strip() for value in values for piece in (value, *re.split(r"[\t\r\n]", value))}
        spellings = {spelling for piece in pieces if len(piece) >= MIN_SECRET_LENGTH for spelling in _spellings(piece)}
        self._secrets = sorted({*self._secrets, *spellings}, key=lambda secret: (-len(secret), secret))

    def secrets(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, MASK)
        # Shapes go before short values, one of which could take the mark by which a shape is known.
        text = mask_credentials(text)
        for shape in map(re.compile, sorted(self._short)):
            text = shape.sub(lambda found: found.groupdict().get("keep", "") + MASK, text)
        return text

    def output(self, text: str) -> str:
        text = self.secrets(text)
        for folder, short in self._folders:
            text = re.sub(rf"(?<![\w.~-]){re.escape(folder)}(?![\w-])", short, text)
        return _INSTALLED.sub("…/", text)


def _spellings(secret: str) -> set[str]:
    """As it is, with its spaces folded, and as JSON, Python and URLs write it."""
    quoted = (json.dumps(secret), json.dumps(secret, ensure_ascii=False), repr(secret))
    raw = secret.encode(errors="replace")
    return {
        secret,
        one_line(secret),
        *(text[1:-1] for text in quoted),
        quote(raw),
        quote(raw, safe=""),
        quote_plus(raw),
    }


def _is_short(value: str) -> bool:
    return 0 < len(value) < MIN_SECRET_LENGTH


def _short_shape(name: str, value: str) -> str:
    """A short value is hidden as a whole word. Hiding every `1` or `true` would only garble the text."""
    word = rf"(?<![A-Za-z\d]){re.escape(value)}(?![A-Za-z\d])"
    if value.isascii() and (len(value) < MIN_WORD_LENGTH or value.lower() in _SWITCHES):
        return rf"""(?P<keep>\b{re.escape(name)}["']? ?[=:] ?["']?){word}"""
    return word
