"""The advertising loop."""

import zipfile
from datetime import date

import pytest
from packs import ok, refused, shared_project, shows, workbook
from python_calamine import CalamineWorkbook

HEADER = "Date,Campaign Name,Ad Group Name,Targeting,Match Type,Customer Search Term,Impressions,Clicks,Spend,7 Day Total Units (#),7 Day Total Sales ,7 Day Total Orders (#)\n"
REPORT = f"""{HEADER}2026-09-01,Mugs,Main,mug,BROAD,blue mug,100,8,$6.40,0,$0.00,0

2026-09-10,Mugs,Main,mug,BROAD,Blue Mug,200,7,$5.60,0,$0.00,0
2026-09-02,Mugs,Main,mug,BROAD,big mug,100,14,$10.00,0,$0.00,0
2026-09-02,Mugs,Main,cup,EXACT,cup,1000,50,$20.00,9,$200.00,5
2026-09-03,Auto,All,close-match,-,=1+1<b>,100,20,$39.01,1,$100.00,1
2026-09-03,Auto,All,loose-match,-,edge,100,20,$39.00,1,$100.00,1
2026-09-03,Auto,All,loose-match,-,blue mug,100,14,$9.99,0,$0.00,0
"""
DIAGNOSE = "amazon-ads diagnose.py ads.csv --changed-on 2026-09-11"
plain = shared_project()


@pytest.fixture
def shop(plain):
    plain.write("ads.csv", REPORT)
    return plain


def actions(answer, key="action"):
    return {(card["campaign"], card["search_term"]): card[key] for card in answer["cards"]}


def test_rows_are_added_up_and_pause_comes_first(shop):
    answer = ok(shop, DIAGNOSE)
    assert actions(answer) == {
        ("Mugs", "blue mug"): "pause",  # 8 + 7 clicks; its spend of 12 would also meet the spend rule.
        ("Mugs", "big mug"): "decrease_bid",
        ("Auto", "=1+1<b>"): "decrease_bid",  # 39.01% is over 1.3 × 30%, and 39% is not.
        ("Auto", "edge"): "keep",
        ("Auto", "blue mug"): "keep",
        ("Mugs", "cup"): "keep",
    }
    card = answer["cards"][0]
    assert (
        card["evidence"]["rows"] == [2, 4] and card["evidence"]["sha256"] == answer["receipt"]["sources"][0]["sha256"]
    )
    assert shows(card["evidence"]["metrics"], "clicks spend acos cpc ctr cvr") == "15 12 None 0.8 0.05 0"
    assert shows(card["rollback"], "bid budget") == "None None" and card["confirmation"]["required"]
    assert [each["date"] for each in card["readback"]] == ["2026-09-14", "2026-09-18"]
    assert shows(answer["totals"], "spend sales orders") == "130 400 7"


def test_incomplete_attribution(shop):
    answer = ok(shop, DIAGNOSE)
    assert answer["attribution"]["incomplete_days"] == [f"2026-09-{day:02}" for day in range(4, 11)]
    assert [card["search_term"] for card in answer["cards"] if card["attribution_incomplete"]] == ["blue mug"]
    assert ok(shop, f"{DIAGNOSE} --exported-on 2026-09-18")["attribution"]["incomplete_days"] == []
    shop.write("ads.csv", REPORT.replace("7 Day", "14 Day"))
    assert ok(shop, f"{DIAGNOSE} --exported-on 2026-09-18")["attribution"]["incomplete_days"][0] == "2026-09-04"


def test_chinese_workbook(plain):
    header = ["开始日期", "结束日期", "货币", "广告活动名称", "广告组名称", "投放", "匹配类型", "客户搜索词", "展示量", "点击量", "花费", "7天总销售额", "7天总订单数(#)"]  # fmt: skip
    row = [date(2026, 9, 1), 46272, "USD", "杯子", "组", "杯", "广泛匹配", "蓝杯", 1200, 16, 1.234, 0, 0]
    workbook(plain, "报告.xlsx", Sheet=[["搜索词报告"], header, row])
    answer = ok(plain, "amazon-ads diagnose.py 报告.xlsx")
    card = answer["cards"][0]
    assert shows(card, "search_term action match_type") == "蓝杯 pause broad" and card["evidence"]["rows"] == [3]
    assert (answer["currency"], answer["period"]["end"]) == ("USD", "2026-09-07")


def test_bids_and_budgets_come_from_a_bulk_sheet(shop):
    def bulk(budget):
        header = ["Entity", "Campaign Name", "Campaign Name (Informational only)", "Ad Group Name (Informational only)", "Daily Budget", "Bid", "Keyword Text", "Match Type", "Product Targeting Expression"]  # fmt: skip
        rows = [
            ["Campaign", "Mugs", "Mugs", "", budget],
            ["Keyword", "", "Mugs", "Main", "", 0.85, "mug", "Broad"],
            ["Keyword", "", "Mugs", "Main", "", 2, "mug", "Exact"],
            ["Keyword", "", "Mugs", "Main", "", 0.5, "cup", "Exact"],
            ["Product Targeting", "", "Auto", "All", "", 1, "", "", "close-match"],
        ]
        workbook(shop, "bulk.xlsx", Portfolios=[["Portfolio ID", "Budget Amount"], [1, 5]], Products=[header, *rows])
        cards = ok(shop, f"{DIAGNOSE} --bids bulk.xlsx")["cards"]
        return {card["search_term"]: f"{card['action']} {shows(card['change'], 'from to')}" for card in cards[1:4]}

    assert bulk(50) == {
        "big mug": "decrease_bid 0.85 0.68",
        "=1+1<b>": "decrease_bid 1 0.9",
        "cup": "increase_bid 0.5 0.55",
    }
    assert bulk(4.5)["cup"] == "adjust_budget 4.5 5.4"  # 42 in 10 days is 93% of 4.50 a day.


def test_a_term_stays_text(shop):
    page, sheet = (shop.path / each["path"] for each in ok(shop, DIAGNOSE)["receipt"]["artifacts"])
    assert "<b>" not in (html := page.read_text(encoding="utf-8")) and html.count("<svg") == 3
    assert "=1+1<b>" in [
        row[2] for row in CalamineWorkbook.from_path(sheet).get_sheet_by_index(0, load_merged_cells=False).to_python()
    ]
    with zipfile.ZipFile(sheet) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [("$10.00", "", "table-cell"), ("$10.00", "£10", "table-currencies"), ("Spend", "X", "table-column")],
)
def test_bad_report(shop, old, new, code):
    shop.replace("ads.csv", old, new)
    refused(shop, code, DIAGNOSE)


def test_readback_card_by_card(shop):
    result = ok(shop, DIAGNOSE)["result"]
    shop.write(
        "later.csv",
        f"""{REPORT}2026-09-11,Mugs,Main,mug,BROAD,blue mug,10,1,$1.00,0,0,0
2026-09-12,Mugs,Main,mug,BROAD,big mug,10,3,$2.00,0,0,0
2026-09-18,Mugs,Main,mug,BROAD,big mug,10,3,$5.70,0,0,0
2026-09-13,Mugs,Main,cup,EXACT,cup,10,20,$15.00,0,0,0
2026-09-13,Mugs,Main,cup,EXACT,cups,10,1,$1.00,0,0,0
""",
    )
    answer = ok(shop, f"amazon-ads readback.py {result} later.csv")
    outcomes = actions(answer, "outcome")
    assert [outcomes["Mugs", term] for term in ("blue mug", "big mug", "cup")] == ["stopped", "worse", "worse"]
    assert outcomes["Auto", "edge"] == "no_traffic" and [each["search_term"] for each in answer["new_terms"]] == [
        "cups"
    ]
    big = next(card for card in answer["cards"] if card["search_term"] == "big mug")
    # 10 in 10 days before; 7.70 in the 7 days after the change, of which 2 in the first 3.
    assert shows(big["change"], "spend_per_day") == "0.1"
    assert [shows(each, "after_days outcome") for each in big["windows"]] == ["3 improved", "7 worse"]
    refused(shop, "pack-shortfall", f"amazon-ads readback.py {result} later.csv --strict")
    assert (
        actions(ok(shop, "amazon-ads readback.py ads.csv later.csv"), "outcome")["Mugs", "blue mug"] == "still_spending"
    )
    assert (
        "no day from 2026-09-11" in refused(shop, "pack-input", f"amazon-ads readback.py {result} ads.csv")["message"]
    )


def test_readback_dates_join_the_triggers(repo):
    repo.write("ads.csv", REPORT)
    task = repo.small()["task_package"]
    repo.ok("task", "set", "fix", "trigger=2026-12-01")
    for _ in range(2):
        answer = ok(repo, f"{DIAGNOSE} --task fix")
        assert (
            answer["triggers"] == ["2026-12-01", "2026-09-14", "2026-09-18"] and answer["receipt"]["task"] == task["id"]
        )
    assert repo.read(repo.file("task-info.yaml")).count("2026-09-18") == 1


def test_a_readback_from_before_the_diagnosis_says_so(plain):
    for name, day in (("old.csv", "2020-01-01"), ("later.csv", "2020-01-05")):
        head = "Date,Campaign Name,Ad Group Name,Targeting,Customer Search Term,Clicks,Spend,7 Day Total Sales,7 Day Total Orders (#)"
        plain.write(name, f"{head}\n{day},M,G,mug,blue mug,20,20,0,0\n")
    result = ok(plain, "amazon-ads diagnose.py old.csv")["result"]
    findings = ok(plain, "amazon-ads readback.py", result, "later.csv")["findings"]
    assert any("before any change" in item["message"] for item in findings)


def test_a_bid_is_known_only_for_its_country_and_its_latest_day(plain):
    head = "Date,Country,Campaign,Targeting,Search Term,Clicks,Spend,Sales,Orders,Bid,Budget"
    rows = [
        "2026-09-02,DE,M,mug,mug,1,2,0,0,0.5,",
        "2026-09-01,DE,M,mug,mug,1,3,0,0,0.9,7",
        "2026-09-01,FR,M,mug,mug,1,1,0,0,,",
    ]
    plain.write("ads.csv", "\n".join([head, *rows]))
    plain.write("bids.csv", "Country,Campaign,Targeting,Bid\nDE,M,mug,0.6\n")
    for options, known in (("", "0.5 7"), ("--bids bids.csv", "0.6 None")):
        cards = ok(plain, f"{DIAGNOSE} {options}")["cards"]
        assert [shows(card["rollback"], "bid budget") for card in cards] == [known, "None None"]


def test_a_damaged_diagnosis_is_refused(shop):
    shop.write(
        "saved.json", shop.read(ok(shop, DIAGNOSE)["result"]).replace('"impressions": 300', '"impressions": "x"')
    )
    assert "not a diagnosis" in refused(shop, "pack-input", "amazon-ads readback.py saved.json ads.csv")["message"]
