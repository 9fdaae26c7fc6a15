"""Sets quoted text and typed commands apart from the words of a request."""

import re

from openharness.governance.routing.commands import dangerous_command
from openharness.governance.routing.lexicon import DANGER, Lexicon, Word

_QUOTED = re.compile(
    r"```.*?```|`[^`\n]+`|\"[^\"\n]+\"|“[^“”]+”|「[^「」]+」|《[^《》]+》|(?<![a-z0-9])['‘][^'‘\n]+'(?![a-z0-9])",
    re.DOTALL,
)
_STAND_IN = re.compile(r"_quote(\d+)_")
_NAME = re.compile(r"\w\.[a-z]{1,4}$|\w[_/]\w|^[~/]|^v\d")
_SOURCE_FILE = re.compile(r"\.(?:py|[jt]sx?|md|go|rs|java|rb|css|html)$")


def read_words(text: str, lexicon: Lexicon) -> list[Word]:
    """Quoted text becomes one word, which remembers whether it would be dangerous to carry out."""
    quotes: list[str] = []

    def stand_in(found: re.Match[str]) -> str:
        quotes.append(found[0].strip("`\"“”「」《》'‘"))
        return f" _quote{len(quotes) - 1}_ "

    unquoted = _QUOTED.sub(stand_in, text := _STAND_IN.sub(" ", text))
    if not _STAND_IN.sub("", unquoted).strip(" \n.!") and quotes:  # A request that is all quotation is the request.
        return read_words("\n".join(quotes), lexicon)
    words = []
    for word in lexicon.words(_mark_commands(unquoted, quotes)):
        if found := _STAND_IN.fullmatch(word.text):
            quote = quotes[int(found[1])]
            opening = lexicon.words(quote)[:1]
            kinds = {"quote", "command"} if dangerous_command(quote) else {"quote"}
            kinds |= {"hazard" for each in opening if each.is_a(*DANGER)}
            word = Word(quote.strip()[:60] or "''", frozenset(kinds))
        elif not word.kinds and _NAME.search(word.text):
            word = Word(word.text, frozenset({"name", "source"} if _SOURCE_FILE.search(word.text) else {"name"}))
        words.append(word)
    return words


def _mark_commands(text: str, quotes: list[str]) -> str:
    """A command typed without quotes is read as if it had them."""
    lines = []
    for line in text.split("\n"):
        rest, done = line, ""
        while (command := dangerous_command(rest)) and len(done) < 2000:
            before, _, rest = rest.partition(command)
            quotes.append(command + " ")
            done += f"{before} _quote{len(quotes) - 1}_ "
        lines.append(done + rest)
    return "\n".join(lines)
