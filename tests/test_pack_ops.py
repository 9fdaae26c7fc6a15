"""Operations. Each expected figure is worked out beside it."""

import pytest
from packs import answer, ok, refused, shared_project, shows

from openharness.packs.ops.template import AREAS

FILES = {
    "sales.csv": "Date,Sales,Ad spend\n2026-08-31,100,10\n2026-09-01,50,5\n2026-09-15,250,25\n",
    "plan.csv": "Period,Sales\n2026-07,1\n2026-08,3100\nSep 2026,900\n",
    "costs.csv": "SKU,Price,Goods,Packaging,Domestic freight,Inbound freight,Duty,Referral rate,FBA fee,Returns,Promotions,Ad spend\n"
    "A,20,4,0.5,0.25,1,0.25,15%,3,0.4,0.1,2\nB,20,4,0.5,0.25,,0.25,15%,3,0.4,0.1,2\nC,10,9,,,,,,,,,\n",
    "candidates.csv": "Product,Price,Demand,Competition,Margin,Differentiation,Supply,Compliance\nPan,9,8,,8,6,10,10\nMug,22,8,5,8,6,10,10\n",
    "keywords.csv": "Product,Keyword,Search volume,Rank\nMug,travel mug,1000,4\nMug,cup,500,\n",
    "prices.csv": "Product,Price\nMug,18\nMug,22\n",
    "listing.csv": "SKU,Title,Bullet 1\nA,Steel travel mug 16oz,Holds 20 oz. The best cupboard mug\n",
    "facts.csv": "Fact,Value\nCapacity,16 ounces\nMaterial,steel\nColour,blue\n",
    "stock.csv": "SKU,Stock,Inbound,Daily sales,Lead time,MOQ,Case pack,Unit cost\nA,500,100,10,30,500,48,2.5\nB,100,0,10,30,1000,,\nC,100,0,10,,,,\n",
    "returns.csv": "sku,quantity,reason\nA,2,DEFECTIVE\nA,1,defective\nB,1,\n",
    "sold.csv": "SKU,Units\nA,20\n",
    "before.csv": "SKU,Units,Sales,Goods,Fees,Ad spend,Refunds\nA,10,200,50,40,20,0\nB,1,10,4,1,0,0\n",
    "after.csv": "SKU,Units,Sales,Goods,Fees,Ad spend,Refunds\nA,20,360,110,80,30,5\nC,1,10,2,1,0,0\n",
}
plain = shared_project()


@pytest.fixture
def shop(plain):
    for name, content in FILES.items():
        plain.write(name, content)
    return plain


def test_periods_against_plan(shop):
    def periods(options, keys):
        return [shows(each, keys) for each in ok(shop, f"amazon-ops period.py sales.csv {options}")["periods"]]

    # One day of August's 31 is due 100; 15 of September's 30 are due 450.
    assert periods("--plan plan.csv", "period sales attainment tacos status") == [
        "2026-08 100 0.0323 0.1 on_plan",
        "2026-09 300 0.3333 0.1 behind",
    ]
    assert periods("--plan plan.csv --by quarter", "period sales planned_sales") == ["2026-Q3 400 4001"]
    assert periods("--plan plan.csv --by week", "period sales planned_sales") == [
        "2026-W36 150 None",
        "2026-W38 250 None",
    ]
    assert periods("--plan plan.csv --by year", "period status") == ["2026 no_plan"]


def test_unit_profit(shop):
    first, second, third = ok(shop, "amazon-ops profit.py costs.csv")["products"]
    # 20 − (4 + 0.5 + 0.25 + 1 + 0.25 + 3 + 3 + 0.4 + 0.1) = 7.5
    assert shows(first, "verdict contribution pre_ad_margin net_profit net_margin") == "pass 7.5 0.375 5.5 0.275"
    assert shows(first["stress"], " ".join(first["stress"])) == "1.5 -0.5 3.8 5.1"
    assert shows(second, "verdict contribution contribution_at_most unknown") == "unknown None 8.5 ['inbound_freight']"
    assert shows(third, "verdict contribution") == "fail None"
    refused(shop, "pack-shortfall", "amazon-ops profit.py costs.csv --strict")


def test_scorecard(shop):
    mug, pan = ok(shop, "amazon-ops scorecard.py candidates.csv --keywords keywords.csv --prices prices.csv")[
        "candidates"
    ]
    # 20 + 10 + 20 + 9 + 10 + 5
    assert shows(mug, "verdict score search_volume visibility median_price price_gap") == "pass 74 1500 250 20 0.1"
    assert shows(pan, "verdict score score_at_least score_at_most") == "unknown None 64 84"


def test_listing(shop):
    found = answer(
        shop,
        "amazon-ops listing.py listing.csv --facts facts.csv --keywords keywords.csv --limit title=20 --forbid best",
    )
    assert not found["ok"] and [shows(each, "check detail") for each in found["listings"][0]["problems"]] == [
        "too_long 21, over the limit of 20", "fact_missing Colour: blue", "claim_unsupported 20 oz",
        "keyword_missing cup", "forbidden best",
    ]  # fmt: skip
    ok(shop, "amazon-ops listing.py listing.csv --limit title=21")


def test_stock(shop):
    products = ok(shop, "amazon-ops stock.py stock.csv --as-of 2026-09-01")["products"]
    assert [shows(each, "status cover_days reorder_date needed quantity order_cost") for each in products] == [
        "covered 50 2026-09-16 600 624 1560",  # 600 falls to 10 × 45 in 15 days; 750 − 150 left is 12.5 cases.
        "order_now 10 2026-09-01 750 1000 None",
        "unknown 10 None None None None",
    ]


def test_returns_and_bridge(shop):
    found = ok(shop, "amazon-ops returns.py returns.csv --sales sold.csv")
    assert [shows(each, "reason units share") for each in found["reasons"]] == ["defective 3 0.75", "not given 1 0.25"]
    assert [shows(each, "rate over_limit") for each in found["products"]] == ["0.15 True", "None None"]
    found = ok(shop, "amazon-ops bridge.py before.csv after.csv")
    assert shows(found, "profit_before profit_after change") == "95 142 47"
    assert found["steps"] == {"volume": 90, "price": -40, "goods": -10, "fees": 0, "ad_spend": 10, "refunds": -5, "new_products": 7, "ended_products": -5}  # fmt: skip
    shop.replace("after.csv", "110", "")
    assert shows(ok(shop, "amazon-ops bridge.py before.csv after.csv"), "profit_before profit_after") == "95 None"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_templates_pass_the_gates_and_their_checks_run(repo, language):
    repo.configure(f"language: {language}\n")
    for name, content in FILES.items():
        repo.write(f"data/{name}", content)
    for area in AREAS:
        repo.ok("task", "new", area, "--type", "mechanical")
        design = ok(repo, f"amazon-ops template.py {area} --task {area} --fill --data data")["documents"][
            "verification-design.md"
        ]
        repo.ok("task", "transition", area, "implementing")
        # The commands are the same in both languages.
        for line in (line for line in design.splitlines() if line.startswith("openharness") and language == "en"):
            assert "receipt" in answer(repo, line.removeprefix("openharness rwp run"))
    assert len(AREAS) == 7 and repo.read(repo.file("verification-design.md", "profit")).count("qualitative") == 3
    refused(repo, "pack-input", "amazon-ops template.py profit --task listing --fill")


def test_stock_that_is_all_inbound_is_not_covered(plain):
    plain.write("stock.csv", "SKU,Stock,Daily sales,Lead time,MOQ,Inbound\nB,0,10,45,500,2000\n")
    found = answer(plain, "amazon-ops stock.py stock.csv --as-of 2026-09-01 --strict")
    assert not found["ok"] and found["products"][0]["status"] == "awaits_inbound"


def test_percentages_are_not_taken_for_amounts(shop):
    head = "SKU,Price,Referral %,TACoS %"
    shop.write("costs.csv", f"{head}\nA,200,0.15,1\nB,200,0.15,8\n")
    first, second = ok(shop, "amazon-ops profit.py costs.csv")["products"]
    assert (first["ad_spend"], second["ad_spend"], first["costs"]["referral_fee"]) == (2, 16, 30)
    shop.write("costs.csv", f"{head},Duty %\nA,200,15,8,25\n")
    assert "Duty %" in refused(shop, "pack-input", "amazon-ops profit.py costs.csv")["message"]
    shop.write("stock.csv", "SKU,Stock,Daily sales\nA,5,$200\n")
    refused(shop, "table-cell", "amazon-ops stock.py stock.csv")


def test_a_serial_is_a_day_and_a_placeholder_is_none(shop):
    shop.write("plan.csv", "Period,Sales\n46266,900\n")  # The first of September.
    assert ok(shop, "amazon-ops period.py sales.csv --plan plan.csv")["periods"][1]["planned_sales"] == 900
    shop.replace("sales.csv", "2026-09-15", "9999-12-31")
    refused(shop, "table-cell", "amazon-ops period.py sales.csv")


def test_a_measurement_with_thousands_is_a_claim(shop):
    shop.write("listing.csv", 'Title\n"Blue steel mug, 16 oz, 1,250.5 g"\n')
    problems = answer(shop, "amazon-ops listing.py listing.csv --facts facts.csv")["listings"][0]["problems"]
    assert [each["detail"] for each in problems] == ["1,250.5 g"]
