"""Queries, assertions, and the ways in which a large file is read."""

import json

import pytest
from packs import answer, ok, refused, shared_project, shows

from openharness.packs.dataflow import engine, fields, spellings

SALES = "id,day,region,amount\n1,2026-09-01,north,0.10\n2,2026-09-02,north,0.20\n3,2026-09-03,=south,5.00\n3,2026-09-04,=south,\n"
plain = shared_project()


@pytest.fixture
def shop(plain):
    plain.write("t.csv", SALES)
    return plain


def test_groups_are_exact_and_blanks_are_not_zero(shop):
    found = ok(shop, "dataflow query.py t.csv --group-by region --sum amount --mean amount")
    assert [shows(row, "region count sum_amount mean_amount") for row in found["rows"]] == [
        "=south 2 5 5",
        "north 2 0.3 0.15",
    ]
    assert "'=south,2," in shop.read(found["receipt"]["artifacts"][1]["path"]) and found["receipt"]["unknowns"]


@pytest.mark.parametrize(
    ("where", "ids"),
    [
        ("amount >= 0.2", "23"),
        ("day<2026-09-02", "1"),
        ("region contains NOR", "12"),
        ("amount is blank", "3"),
        ("region = x'); --", ""),
    ],
)
def test_filter(shop, where, ids):
    assert "".join(row["id"] for row in ok(shop, "dataflow query.py t.csv --where", where)["rows"]) == ids


@pytest.mark.parametrize("script", ["query.py", "profile.py"])
def test_assertions(shop, script):
    ok(shop, f"dataflow {script} t.csv --expect-rows 4 --unique id,day --range amount=0.1..5 --not-null id")
    found = answer(shop, f"dataflow {script} t.csv --expect-rows 5.. --unique id --range amount=..4 --not-null amount")
    assert [shows(each, "passed row") for each in found["assertions"]] == [
        "False None",
        "False 4",
        "False 5",
        "False 5",
    ]
    assert not found["ok"]


def test_profile(shop):
    shop.write("t.csv", f"{SALES}4,2026-09-05,north,lots\n")
    column = ok(shop, "dataflow profile.py t.csv")["columns"][3]
    assert shows(column, "kind filled blank invalid distinct min max sum") == "number 3 1 1 3 0.1 5 5.3"


def test_currencies_are_not_added_across(plain):
    plain.write("t.csv", "currency,discount,订单金额,orders,sales_qty\nUSD,1,1,1,1\nEUR,2,2,2,2\n")
    for name in ("discount", "订单金额"):
        refused(plain, "pack-input", f"dataflow query.py t.csv --sum {name}")
    assert ok(plain, "dataflow query.py t.csv --sum orders --sum sales_qty")["rows"][0]["sum_orders"] == 3
    assert len(ok(plain, "dataflow query.py t.csv --sum discount --group-by currency")["rows"]) == 2


PLAIN = "region,day,amount\na,2026-09-01,1.50\nb,2026-09-13,2.25\n"
LINES = "".join(f"{json.dumps({'region': name, 'day': '2026-09-01', 'amount': 1.5})}\n" for name in "aba")


@pytest.mark.parametrize(
    ("name", "content", "is_direct"),
    [
        ("t.csv", f"{PLAIN}a,2026-09-02,3\nb,,n/a\na,2026-09-02,0.125\n", True),
        ("t.csv", f"\ufeffTitle\n\n{PLAIN} a\v,2026-09-02,3\n,,\nTotal,,6.75\n".replace("\n", "\r\n"), True),
        ("t.csv", "region;day;amount\na;13.09.2026;1.234,50 €\nb;01.09.2026;2,00 €\na;02.09.2026;-1.000 €\n", True),
        ("t.jsonl", LINES + '{"amount": "3"}\n{"region": null}\n', True),
        ("t.json", f"[{','.join(LINES.splitlines())}]", True),
        ("t.csv", f'{PLAIN}a,"Sep 2, 2026",0.123456789\n', False),
        ("t.csv", f"{PLAIN}a,2026-09-02,1e-9\n", False),
        ("t.csv", f"{PLAIN}a,2026-09-02,1_000\n", False),
        ("t.jsonl", LINES + '{"amount": "1.234"}\n', False),
        ("t.csv", f"{PLAIN}{PLAIN}", False),
        ("t.csv", '"A title\nin two lines"\r\n' + PLAIN.replace("\n", "\r\n"), False),
        ("t.csv", f"{PLAIN}Total,,lots\n", False),
        ("t.csv", f"{PLAIN}Made by us,,\n", False),
        ("t.csv", "region,day,amount\na,2026-09-01,1\nb,2026-09-01,2\na,2026-09-01,1.234\n", False),
    ],
)
def test_a_large_file_gives_what_a_small_one_does(plain, monkeypatch, name, content, is_direct):
    plain.write(name, content)
    command = f"dataflow query.py {name} --group-by region --sum amount --max day"
    expected = answer(plain, command)
    staged, staging = [], engine.Staging
    monkeypatch.setattr(engine, "Staging", lambda *given, **named: staged.append(1) or staging(*given, **named))
    monkeypatch.setattr(fields, "LARGE", 0)
    for module in (fields, spellings):
        monkeypatch.setattr(module, "SAMPLE", 2)
    found = answer(plain, command)
    assert [found.get(key) for key in ("rows", "rows_read", "findings")] == [
        expected.get(key) for key in ("rows", "rows_read", "findings")
    ]
    assert is_direct != bool(staged)


@pytest.mark.parametrize(("total", "codes"), [(30, []), (999, ["table-total-wrong"])])
def test_a_total_that_does_not_add_up_is_pointed_out(plain, total, codes):
    plain.write("t.csv", f"brand,region,amount\na,n,10\nb,s,20\nTotal,,{total}\n")
    assert [item["code"] for item in ok(plain, "dataflow query.py t.csv --sum amount")["findings"]] == codes


def test_a_chart_has_the_largest_of_all_groups(shop):
    found = ok(shop, "dataflow query.py t.csv --group-by day --sum amount --limit 1")
    assert "<title>2026-09-03: sum_amount" in shop.read(found["report"])


@pytest.mark.parametrize(
    ("content", "code"), [('{"rows": []}', "table-empty"), ('[{"a": 1}, {"a": null}]', "assertion-failed")]
)
def test_json_with_nothing_in_it_passes_no_assertion(plain, content, code):
    plain.write("t.json", content)
    refused(plain, code, "dataflow query.py t.json --expect-rows 1.. --not-null a")


def test_no_rows_have_one_row_of_aggregates(shop):
    found = ok(shop, "dataflow query.py t.csv --where id>9 --sum amount --distinct day")
    assert found["rows"] == [{"count": 0, "sum_amount": None, "distinct_day": 0}]
    assert shop.read(found["receipt"]["artifacts"][1]["path"]).endswith("\n0,,0\n")


def test_a_column_that_starts_blank_is_still_of_numbers(plain, monkeypatch):
    monkeypatch.setattr(fields, "SAMPLE", 2)
    monkeypatch.setattr(fields, "LARGE", 0)
    plain.write("t.csv", "id,refund\n1,\n2,\n3,9\n4,100\n")
    assert ok(plain, "dataflow query.py t.csv --max refund")["rows"][0]["max_refund"] == 100


def test_a_time_of_day_in_a_filter_is_not_dropped(shop):
    refused(shop, "usage", "dataflow query.py t.csv --where", "day >= 2026-09-02 12:00")
