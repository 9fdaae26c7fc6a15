"""`symbol.py`."""

import click

from openharness.packs.codegraph.lexing import CAVEAT, LABEL, WORD, lexer_for, occurrences
from openharness.packs.folder import Folder
from openharness.packs.job import Job
from openharness.packs.options import script
from openharness.packs.result import Listing, Result


@script(tables=False, strict="the symbol has no definition or, with --absent, is still in the code")
@click.argument("folder")
@click.argument("symbol")
@click.option("--absent", is_flag=True, help="Expect it to be gone, as after a rename.")
def command(job: Job, folder: str, symbol: str, absent: bool) -> Result:
    """List the definitions and candidate references of SYMBOL in FOLDER, and its mentions in comments and strings.

    This is text evidence, not a call graph. Of `Shop.total`, the last name is looked for.
    """
    if not (words := WORD.findall(symbol)):
        raise click.UsageError(f'"{symbol}" is not a name')
    name, files = words[-1].lstrip("$") or words[-1], Folder(job, folder, lambda file: bool(lexer_for(file)))
    found: dict[str, list[dict[str, object]]] = {"definition": [], "reference": [], "mention": []}
    for file in files.texts():
        if name in file.text:
            lines = file.text.split("\n")
            places = {(each.role, each.line): None for each in occurrences(file.path, file.text, {name})}
            for role, line in places:
                found[role].append({"path": file.path, "line": line, "text": lines[line - 1].strip()[:200]})
    in_code = len(found["definition"]) + len(found["reference"])
    rows = [[role, f"{each['path']}:{each['line']}", each["text"]] for role, places in found.items() for each in places]
    return Result(
        f"Symbol {name}",
        f"Text evidence. Definitions: {len(found['definition'])}. Candidate references: {len(found['reference'])}. "
        f"Mentions: {len(found['mention'])}.",
        {"symbol": name, "evidence": LABEL, **{f"{role}s": places for role, places in found.items()}},
        [Listing("Places", ["Role", "Place", "Line"], rows)],
        assumptions=[CAVEAT],
        unknowns=files.unknowns,
        shortfalls=(
            [f"{name} is still in the code"] * bool(in_code)
            + ["some source files could not be read"] * bool(files.unread)
        )
        if absent
        else [f"{name} has no definition"] * (not found["definition"]),
    )
