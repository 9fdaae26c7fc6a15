"""Present bids and budgets, from a bulk sheet or a small table. What no file gives is unknown."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from openharness.model.findings import Finding, Refusal
from openharness.model.names import comparable
from openharness.packs.ads.report import BULK_CAMPAIGN, CAMPAIGN, TARGET_COLUMNS, Export, Key, grouped, key_for
from openharness.packs.job import Job
from openharness.packs.table.columns import Column, Row

_COLUMNS = TARGET_COLUMNS | {
    # A bulk sheet fills in the plain name only in a campaign's own row.
    "campaign": Column("text", f"{BULK_CAMPAIGN}|{CAMPAIGN}", "column"),
    "term": Column("text", "Customer Search Term|Search Term|客户搜索词|搜索词"),
    "default_bid": Column(
        "money",
        "Ad Group Default Bid (Informational only)|Ad Group Default Bid|Default bid|"
        "广告组默认竞价（仅供参考）|广告组默认竞价",
    ),
    "state": Column("text", "State|状态"),
}
_Known = dict[Key, set[Decimal]]


class Settings:
    def __init__(self) -> None:
        self._bids: _Known = defaultdict(set)
        self._budgets: _Known = defaultdict(set)

    def add(self, row: Row) -> None:
        key = _folded(key_for(row))
        bid = row["bid"] or (row.get("default_bid") if key.target and "negative" not in key.match_type else None)
        if bid:
            self._bids[key.of_target if key.target else key].add(bid)
        if row["budget"]:
            self._budgets[key.of_campaign].add(row["budget"])

    def bid(self, key: Key) -> Decimal | None:
        if not self._bids:
            return None
        key = _folded(key)
        # A table may leave out what it does not need to tell its targets apart.
        shapes = [key.of_target] if key.target else []
        shapes += [key._replace(target="", match_type=""), key._replace(target="", match_type="", term="")]
        return _only(self._bids, [each for shape in shapes for each in _shortened(shape)])

    def budget(self, key: Key) -> Decimal | None:
        return _only(self._budgets, _shortened(_folded(key).of_campaign)) if self._budgets else None

    @property
    def conflicts(self) -> int:
        return sum(len(values) > 1 for known in (self._bids, self._budgets) for values in known.values())


def _folded(key: Key) -> Key:
    return key._replace(campaign=comparable(key.campaign), ad_group=comparable(key.ad_group))


def _shortened(key: Key) -> list[Key]:
    return [
        Key(country, key.campaign, ad_group, key.target, match_type, key.term)
        for ad_group in (key.ad_group, "")
        for match_type in (key.match_type, "")
        for country in (key.country, "")
    ]


def _only(known: _Known, keys: list[Key]) -> Decimal | None:
    values = next((known[key] for key in keys if key in known), set())
    return min(values) if len(values) == 1 else None


def read_settings(job: Job, export: Export, typed: str | None, sheet: str | None) -> Settings:
    settings = Settings()
    for row in _in_the_report(export) if typed is None else _in_a_file(job, export, typed, sheet):
        settings.add(row)
    return settings


def _in_the_report(export: Export) -> Iterator[Row]:
    """Some reports carry them. Of a target's or a campaign's rows, the latest speaks for the present."""
    for name, other, part in (("bid", "budget", "of_target"), ("budget", "bid", "of_campaign")):
        for rows in grouped((row for row in export.rows if row[name]), part).values():
            latest = max(row["end"] for row in rows) if export.period else None
            yield from (row | {other: None} for row in rows if row["end"] == latest)


def _in_a_file(job: Job, export: Export, typed: str, sheet: str | None) -> Iterator[Row]:
    try:
        rows = job.rows(typed, _COLUMNS, sheet or "")
    except Refusal as refused:
        raise Refusal(map(_for_this_file, refused.findings)) from None
    if rows.places.keys().isdisjoint(("bid", "budget", "default_bid")):
        raise Refusal([rows.table.missing(["Bid", "Daily Budget"])])
    rows.table.warnings = list(map(_for_this_file, rows.table.warnings))
    # One country in each file may be spelled in two ways, and a report that names none cannot be matched by it.
    reported, given = ({row["country"] for row in each} for each in (export.rows, rows))
    by_country = any(reported) and max(len(reported), len(given)) > 1
    for row in rows:
        if comparable(row["state"] or "") not in ("archived", "已存档", "已归档"):
            yield row if by_country else row | {"country": None}


def _for_this_file(item: Finding) -> Finding:
    return item._replace(fix=item.fix.replace("--sheet", "--bids-sheet"))
