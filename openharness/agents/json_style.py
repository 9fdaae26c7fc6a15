"""Finds the indent and width that a project's formatter expects of JSON. Its config is read as text, never run."""

import configparser
import re
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from openharness.model.json_text import JsonStyle

_PRETTIER_FILES = ("package.json", ".prettierrc*", "prettier.config.*", ".oxfmtrc*", "oxfmt.config.*")


def json_style(top: Path, root: Path) -> JsonStyle:
    folders = [folder for folder in (root, *root.parents) if folder.is_relative_to(top)]
    options: dict[str, str] = {}
    for folder in reversed(folders):
        options |= _editorconfig(_text(folder / ".editorconfig"))
    if biome := next((_text(file) for folder in folders for file in folder.glob("biome.json*")), ""):
        options = _biome(biome, options)
    options |= next(filter(None, map(_prettier, folders)), {})
    indent = "\t" if options.get("useTabs") == "true" else " " * _number(options.get("tabWidth", ""), 2)
    return JsonStyle(indent, _number(options.get("printWidth", ""), 80))


def _number(text: str, default: int) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,3}", text) else default


def _text(file: Path) -> str:
    with suppress(OSError):
        return file.read_text(encoding="utf-8-sig", errors="replace") if file.is_file() else ""
    return ""


def _prettier(folder: Path) -> dict[str, str]:
    files = [file for pattern in _PRETTIER_FILES for file in sorted(folder.glob(pattern))]
    options: dict[str, str] = {}
    for file in files:
        general = re.sub(r"(?s)\boverrides\b\W*files\b.*", "", _text(file))
        options |= re.findall(r"""\b(useTabs|tabWidth|printWidth)["']?\s*[:=]\s*(\w+)""", general)
    return options


def _biome(text: str, editorconfig: dict[str, str]) -> dict[str, str]:
    options = {"useTabs": "true"} | (editorconfig if re.search(r'"useEditorconfig"\s*:\s*true', text) else {})
    general = re.search(r'"formatter"\s*:\s*\{([^{}]*)', text)
    found = dict(re.findall(r'"(\w+)"\s*:\s*"?(\w+)', general[1] if general else ""))
    if "indentStyle" in found:
        options["useTabs"] = str(found["indentStyle"] == "tab").lower()
    names = {"indentWidth": "tabWidth", "lineWidth": "printWidth"}
    return options | {names[name]: value for name, value in found.items() if name in names}


def _editorconfig(text: str) -> dict[str, str]:
    parser = configparser.ConfigParser(strict=False, interpolation=None)
    options: dict[str, str] = {}
    with suppress(configparser.Error):
        parser.read_string(f"[top]\n{text}")
        for pattern in parser.sections():
            if fnmatch("settings.json", re.sub(r"\{[^}]*\bjson\b[^}]*\}", "json", pattern)):
                options |= parser[pattern]
    names = {"indent_size": "tabWidth", "max_line_length": "printWidth"}
    found = {names[name]: value for name, value in options.items() if name in names}
    if "indent_style" in options:
        found["useTabs"] = str(options["indent_style"] == "tab").lower()
    return found
