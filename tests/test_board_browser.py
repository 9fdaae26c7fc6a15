"""The board's page, in real Chromium with the network off."""

import json
import re
from pathlib import Path

import pytest
from boards import CHROMIUM, bookshop, data
from project import ACTIVE

playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium or Chrome is on the PATH")
expect = playwright.expect
VIEWS = ("board", "waiting", "graph", "archive", "decisions", "time")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    """Opens a board. Any script error, policy violation or request fails the test."""
    trouble, pages = [], []

    def visit(path, **options):
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("pageerror", lambda error: trouble.append(error.message))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda request: request.is_navigation_request() or trouble.append(request.url))
        page.goto(Path(path).as_uri())
        return page

    yield visit
    for page in pages:
        page.context.close()
    assert trouble == []


def go(page, place):
    page.evaluate(
        "(hash) => new Promise((done) => { addEventListener('hashchange', () => done()); location.hash = hash; })",
        place,
    )


def test_each_view_by_mouse_and_keyboard(plain, visit):
    page = visit(bookshop(plain).ok("board")["board"], color_scheme="light")
    expect(page.locator(".column .count")).to_have_text(["2", "2", "1", "1", "2", "1", "2"])
    expect(page.locator(".card", has_text="retry-payment")).to_contain_text(re.compile("Failed.*2/3"))
    page.get_by_label("Line").select_option("checkout")
    expect(page.locator(".card")).to_have_count(5)
    expect(page.locator(".line")).to_contain_text("Nobody is charged twice.")
    page.get_by_label("Show").select_option("blocked")
    page.reload()
    expect(page.locator(".card .title")).to_have_text(["Pay with a gift card", "Refund part of an order"])
    page.get_by_label("Owner").select_option("search lead")
    page.get_by_text("Clear the filters").click()
    expect(page.locator(".card")).to_have_count(11)

    for key in ("ArrowDown", *["ArrowRight"] * 4, "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("Retry a payment without charging twice")
    expect(page.locator(".grid td:last-child")).to_have_text(["✓ Passed", "✓ Passed", "✕ Failed"])
    expect(page.locator(".history")).to_contain_text("Comparing amounts confuses two equal orders.")
    page.get_by_role("tab", name="Requirements").press("ArrowRight")
    expect(page.get_by_role("tabpanel")).to_contain_text("One module behind the present API.")
    page.keyboard.press("Escape")
    expect(page.locator(".card", has_text="retry-payment")).to_be_focused()

    page.keyboard.press("2")
    groups = ["Decision needed", "Human review", "Owner's acceptance", "Due triggers", "Stale evidence"]
    expect(page.locator(".group h2")).to_have_text([f"{name}1" for name in groups])
    page.keyboard.press("3")
    expect(page.locator(".node")).to_have_count(10)
    assert (page.locator("path.met").count(), page.locator("path.unmet").count()) == (4, 4)
    lefts = [
        page.locator(".node", has_text=text).bounding_box()["x"] for text in ("stable id", "Retry", "Refund", "gift")
    ]
    assert lefts == sorted(set(lefts))
    page.keyboard.press("6")
    expect(page.locator(".times tbody tr")).to_have_count(7)
    page.keyboard.press("4")
    expect(page.locator(".entry")).to_have_count(3)
    page.keyboard.type("/PRICES hardly")
    expect(page.locator(".entry")).to_have_text([re.compile("Share one cache.*hardly.*Abandoned")])
    page.get_by_role("link", name="Decisions").click()
    expect(page.locator(".decision")).to_have_text([re.compile("The task was given up.*Prices differ by shop")])

    def brightness():
        return int(re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0])

    assert brightness() > 200
    page.emulate_media(color_scheme="dark")
    assert brightness() < 50
    page.keyboard.press("t")
    assert brightness() > 200


def test_promises_and_parts(sums, visit):
    sums.without_proof()
    sums.ok(
        "task", "new", "big", "--type", "mechanical", "--requirement", "Half is <b>gone</b>.", "--requirement", "More."
    )
    sums.ok("task", "new", "drop", "--parent", "big", "--covers", "R1", "--retires", "sums:R2", "--retires", "sums:D2")
    sums.write("app.txt", "fixed\n")
    sums.ok("task", "advance", "drop", "--to", "archived")
    page = visit(sums.ok("board")["board"])
    assert "Parts: 1 of 2 met" in page.inner_text("a.card")
    page.click("a.card")
    assert [row.split("\t")[-1].strip() for row in page.locator(".grid tbody tr").all_inner_texts()] == [
        "✓ Met",
        "Open",
    ]
    go(page, "promises")
    assert sorted(page.locator(".promise .title").all_inner_texts()) == ["Doubling 2 gives 4.", "Half is <b>gone</b>."]
    page.click(".legend a")
    assert "Retired" in page.inner_text(".promise.ended")
    go(page, "decisions")
    assert "Retired by drop" in page.inner_text("#view")


def test_text_stays_text_and_fits_a_phone_in_chinese(repo, visit):
    repo.configure("language: zh\n")
    empty = visit(repo.ok("board")["board"])
    for view in VIEWS:
        go(empty, view)
        expect(empty.locator(".empty")).to_contain_text("没有")
    markup = "</script><img src=x onerror=console.log(1)>"
    task_id = repo.small("fix", "true", "--title", f"保留数字 {markup} {'W' * 90}")["task_package"]["id"]
    repo.ok("task", "set", "fix", *(f"{key}={markup}" for key in ("owner", "priority", "decision_gate", "next_action")))
    repo.write(info := repo.file("task-info.yaml"), f"{repo.read(info)}depends_on: [fix, '{markup}']\n")
    repo.write(
        repo.file("extra.md"), f"## Decisions\n\n{markup} x\n\n用 `{markup}` ![a](cover.png)\n\n    {'W' * 200}\n"
    )
    repo.write(f"{ACTIVE}/broken/task-info.yaml", "title: [")
    page = visit(repo.ok("board")["board"], viewport={"width": 360, "height": 700})
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator(".faults")).to_contain_text(f"{ACTIVE}/broken/task-info.yaml")
    go(page, "waiting")
    expect(page.locator(".group", has_text="无法满足的依赖")).to_contain_text(markup)
    for view in (*VIEWS, "board?q=数字", f"task?id={task_id}"):
        go(page, view)
        if view.startswith("task"):
            page.get_by_role("tab", name="extra.md").click()
            expect(page.get_by_role("tabpanel")).to_contain_text(f"{markup} x")
        if view != "archive":
            expect(page.locator("main")).to_contain_text(markup)
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 360, view


def test_five_thousand_tasks_draw_few_elements(repo, visit):
    """One real task is copied inside the file: writing 5,000 packages is the benchmark's job."""
    repo.implementing()
    path = Path(repo.ok("board")["board"])
    index, cards = data(path)
    line, card = json.dumps(cards["fix"].pop("page")), cards["fix"]
    index["tasks"] = [
        card
        | {"id": f"T{at}", "title": f"Number {at}.", "archived": at >= 2500, "needs": [at - 1, at // 2] if at else []}
        for at in range(5000)
    ]
    text = path.read_text(encoding="utf-8")
    for name, content in (("index", json.dumps(index)), ("pages", "\n".join([line] * 5000))):
        start = text.index(f'id="{name}">') + len(f'id="{name}">')
        text = text[:start] + content + text[text.index("</script>", start) :]
    path.write_text(text, encoding="utf-8")
    page = visit(path)
    for view in (*VIEWS, "graph?q=2499."):
        go(page, view)
        assert page.locator("*").count() < 1500, view
    expect(page.locator(".node:not(.dimmed)")).to_have_text([re.compile("Number 2499")])
    go(page, "archive")
    page.get_by_text("Show more (2,450 left)").click()
    expect(page.locator(".entry")).to_have_count(100)
    page.get_by_role("searchbox").fill("4999. broken")
    expect(page.locator(".entry .title")).to_have_text(["Number 4999."])
