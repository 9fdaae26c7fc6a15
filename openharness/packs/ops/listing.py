"""`listing.py`."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import click

from openharness.model.findings import finding
from openharness.packs.job import Job
from openharness.packs.ops import common
from openharness.packs.ops.common import Item
from openharness.packs.ops.wording import folded, measurements, says
from openharness.packs.options import script
from openharness.packs.result import Result
from openharness.packs.table.columns import Column, Row

LIMITS = {"title": 75, "highlights": 125}
_FIELDS = {
    "title": Column("text", "Title|Item name|标题|商品名称", "value"),
    "highlights": Column("text", "Highlights|Item highlights|亮点|商品亮点"),
    **{f"bullet_{n}": Column("text", f"Bullet {n}|Bullet point {n}|卖点{n}|五点{n}") for n in range(1, 11)},
    "bullets": Column("text", "Bullets|Bullet points|卖点|五点描述"),
    "description": Column("text", "Description|Product description|描述|商品描述"),
    "search_terms": Column("text", "Search terms|Generic keywords|搜索词|后台关键词"),
}
_SKU = Column("text", "SKU|Seller SKU|Item SKU|ASIN")
_FACTS = {
    "sku": _SKU,
    "fact": Column("text", "Fact|Attribute|Name|属性", "value"),
    "value": Column("text", "Value|值|属性值", "value"),
}
_KEYWORDS = {"sku": _SKU, "keyword": Column("text", "Keyword|Keywords|Search term|关键词", "value")}
_LIMITED = ("title", "highlights", "bullet", "description", "search_terms")


@script()
@click.argument("file")
@click.option("--facts", metavar="FILE", help="Fact and Value, and SKU unless it holds for all.")
@click.option("--keywords", metavar="FILE", help="Keyword, and SKU unless it is for all.")
@click.option("--limit", "typed", metavar="FIELD=N", multiple=True, help=f"For {', '.join(_LIMITED)}.")
@click.option("--forbid", metavar="PHRASE", multiple=True, help="Words that must not appear.")
def command(
    job: Job, file: str, facts: str | None, keywords: str | None, typed: Sequence[str], forbid: Sequence[str]
) -> Result:
    """Check listings against the product's facts, its keywords and length limits. A problem exits with 1.

    FILE has a row for each listing: SKU, Title, Highlights, Bullet 1 to Bullet 10, Description and Search terms.
    Every fact must be stated, every measurement must be a fact, and every keyword must appear. The limits are
    title=75 and highlights=125 characters unless you give your category's; search_terms counts bytes.
    """
    limits = dict(LIMITS)
    for name, _, limit in (each.replace("-", "_").partition("=") for each in typed):
        if name not in _LIMITED or not limit.isdecimal():
            raise click.UsageError(f"--limit takes FIELD=N, where FIELD is one of {', '.join(_LIMITED)}")
        limits[name] = int(limit)
    rows = job.rows(file, _FIELDS | {"sku": _SKU})
    known, wanted = (_by_sku(job, path, columns, rows) for path, columns in ((facts, _FACTS), (keywords, _KEYWORDS)))
    listings = [
        _checked(row, known(row), wanted(row), limits, [each for each in forbid if each.strip()]) for row in rows
    ]
    problems = [{"sku": each["sku"], **problem} for each in listings for problem in each["problems"]]
    failing = [each for each in listings if each["problems"]]
    places = [{"sku": each["sku"], **keyword} for each in listings for keyword in each["keywords"]]
    cause, fix = f"has problems: {common.tally(each['check'] for each in problems)}", "correct what the report lists"
    return Result(
        "Listing check",
        f"Listings: {len(listings):,}. Problems: {len(problems):,}.",
        {"listings": listings, "limits": limits},
        [
            common.listing("Problems", problems, ["sku", "check", "field", "detail"]),
            common.listing("Keywords", places, ["sku", "keyword", "found_in"]),
        ],
        formulas={
            "Limits": ", ".join(f"{name} ≤ {limit}" for name, limit in limits.items()),
            "Length": "characters with spaces; UTF-8 bytes for search terms",
        },
        assumptions=[
            "The default limits are not verified against Amazon's rules, which differ by category and country.",
            "Units are not converted: give a fact in each unit that the listing uses.",
        ],
        unknowns=[
            f"Whether the claims of {row['sku'] or 'the listing'} are true: it has no facts."
            for row in rows
            if not known(row)
        ],
        findings=[finding("pack-input", rows.path, failing[0]["row"], cause=cause, fix=fix)] if failing else [],
    )


def _by_sku(
    job: Job, typed: str | None, columns: Mapping[str, Column], listings: list[Row]
) -> Callable[[Row], list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in job.rows(typed, columns) if typed else ():
        groups.setdefault(folded(row["sku"] or ""), []).append(row)
    if typed and (strays := groups.keys() - {"", *(folded(row["sku"] or "") for row in listings)}):
        cause = f"has rows for SKUs that no listing has, which were not used (SKUs: {len(strays)})"
        job.caution(job.source(typed).path, cause=cause, fix="spell them alike in both files")
    return lambda row: [each for sku in dict.fromkeys(["", folded(row["sku"] or "")]) for each in groups.get(sku, [])]


def _checked(
    row: Row, facts: list[Row], keywords: list[Row], limits: Mapping[str, int], forbidden: Sequence[str]
) -> Item:
    texts = {name: row[name] for name in _FIELDS if row[name]}
    texts |= {f"bullet_line_{n}": line for n, line in enumerate(texts.pop("bullets", "").splitlines(), 1)}
    lengths = {
        name: len(text.encode(errors="replace") if name == "search_terms" else text) for name, text in texts.items()
    }
    places = [
        {"keyword": each["keyword"], "found_in": [name for name, text in texts.items() if says(text, each["keyword"])]}
        for each in keywords
    ]
    problems = [
        ("too_long", name, f"{length}, over the limit of {limit}")
        for name, length in lengths.items()
        if length > (limit := limits.get("bullet" if name.startswith("bullet") else name, length))
    ]
    problems += _against_facts(texts, facts)
    problems += [("keyword_missing", "", each["keyword"]) for each in places if not each["found_in"]]
    problems += [
        ("forbidden", name, phrase) for phrase in forbidden for name, text in texts.items() if says(text, phrase)
    ]
    named = [dict(zip(("check", "field", "detail"), problem, strict=True)) for problem in problems]
    return {"sku": row["sku"], "row": row["row"], "lengths": lengths, "keywords": places, "problems": named}


def _against_facts(texts: Mapping[str, str], facts: list[Row]) -> Iterator[tuple[str, str, str]]:
    visible = " | ".join(text for name, text in texts.items() if name != "search_terms")
    stated, backed = measurements(visible), {each for fact in facts for each in measurements(fact["value"])}
    for fact in facts:
        if not says(visible, fact["value"]) and not measurements(fact["value"]).keys() & stated.keys():
            yield "fact_missing", "", f"{fact['fact']}: {fact['value']}"
    for name, text in texts.items() if facts else ():
        yield from (
            ("claim_unsupported", name, written) for each, written in measurements(text).items() if each not in backed
        )
