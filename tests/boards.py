"""A made-up project with a task in every situation, and ways to read a board. Run it to retake `docs/board.png`."""

import json
import re
import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from project import ACTIVE, CHECKOUT, Project

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None)
CONFIG = """\
language: {language}
lines:
  checkout:
    owner: Checkout lead
    boundary: Cart, payment and receipts.
    goals: [Nobody is charged twice.]
  search: {{boundary: Finding books.}}
  platform: {{boundary: Builds and hosting.}}
"""
OWNERS = {"checkout": "Checkout lead", "search": "Search lead", "platform": "Platform lead"}
# Name, line, title in English and in Chinese, and the state to reach.
TASKS = [
    ("order-ids", "platform", "Give every order a stable id", "为每个订单分配稳定的编号", "archived"),
    ("isbn-lookup", "search", "Find a book by its ISBN", "按 ISBN 查找图书", "archived"),
    ("shared-cache", "platform", "Share one cache between shops", "各店铺共用一份缓存", "detailed_designing"),
    ("gift-cards", "checkout", "Pay with a gift card", "支持礼品卡付款", "proposing"),
    ("saved-searches", "search", "Save a search for later", "保存搜索条件", "proposing"),
    ("refunds", "checkout", "Refund part of an order", "订单支持部分退款", "overview_designing"),
    ("image-sizes", "platform", "Serve covers in three sizes", "封面提供三种尺寸", "overview_designing"),
    ("author-pages", "search", "A page for each author", "为每位作者生成页面", "detailed_designing"),
    ("tax-rules", "checkout", "Charge tax by region", "按地区计税", "verification_designing"),
    ("typo-search", "search", "Forgive one typo in a query", "搜索时容忍一个错字", "implementing"),
    ("retry-payment", "checkout", "Retry a payment without charging twice", "重试付款时不重复扣款", "implementing"),
    ("build-cache", "platform", "Cache the nightly build", "缓存每夜构建", "verified"),
    ("empty-results", "search", "Say what to try when nothing is found", "没有结果时给出建议", "verifying"),
    ("receipts", "checkout", "Email a receipt after payment", "付款后发送邮件收据", "verified"),
]
FIELDS = {
    "gift-cards": ["depends_on=refunds,tax-rules", "priority=P2"],
    "saved-searches": ["depends_on=typo-search", "attention=parked"],
    "refunds": ["depends_on=retry-payment,receipts", "priority=P1", "decision_gate=May a refund go to another card?"],
    "image-sizes": ["attention=waiting", "trigger=2020-01-06", "next_action=Ask the host for its new prices."],
    "author-pages": ["depends_on=isbn-lookup", "priority=P2"],
    "tax-rules": ["depends_on=order-ids", "priority=P1"],
    "retry-payment": ["depends_on=order-ids", "priority=P0", "next_action=Store the key before the first attempt."],
}
REVIEWED = (
    "\n### C3: the advice helps\n\n- covers: R3\n- method: qualitative\n\nA first-time visitor knows what to do.\n"
)


def data(path):
    """The index of a board, and each task's card with its page, by name."""
    text = path.read_text(encoding="utf-8")
    index, pages = (re.search(rf'(?s)id="{name}">(.*?)</script>', text)[1] for name in ("index", "pages"))
    index = json.loads(index)
    pages = [json.loads(line) for line in pages.split("\n") if line]
    return index, {card["name"]: card | {"page": page} for card, page in zip(index["tasks"], pages, strict=True)}


def plan(project, name, title):
    documents = {
        "requirements": f"# Requirements\n\n## Problem\n\nCustomers keep asking for this.\n\n## Goal\n\n{title}.\n\n"
        "## Requirements\n\n- R1: It works for a new customer.\n- R2: Earlier orders stay as they are.\n"
        "- R3: A failure says what to do next.\n",
        "overview-design": "# Overview design\n\n## Approach\n\nOne module behind the present API.\n\n## Decisions\n\n"
        f"- Keep `{name}` in the main database rather than in a new service, because one backup then covers it.\n",
        "detailed-design": f"# Detailed design\n\n## Changes\n\nAdd `{name}.txt`.\n\n## Test plan\n\nRead it back.\n",
        "verification-design": "# Verification design\n\n## Checks\n\n### C1: old and new orders\n\n- covers: R1, R2\n\n"
        f"```sh\ntest -s {name}.txt\n```\n\n### C2: failures\n\n- covers: R3\n\n```sh\ngrep done {name}.txt\n```\n"
        + REVIEWED
        * (name == "empty-results"),
    }
    for document, text in documents.items():
        project.write(f"{ACTIVE}/{name}/{document}.md", text)


def bookshop(project, language="en"):
    project.ok("init")
    project.configure(CONFIG.format(language=language))
    for name, line, *titles, state in TASKS:
        project.git("config", "user.name", OWNERS[line])
        project.ok("task", "new", name, "--title", titles[language == "zh"])
        project.ok("task", "set", name, f"line={line}")
        plan(project, name, titles[language == "zh"])
        if state == "archived":
            project.write(f"{name}.txt", "done\n")
            project.ok("task", "advance", name, "--to", state)
            project.save()
        elif state != "proposing":
            project.ok("task", "transition", name, "implementing" if state in ("verifying", "verified") else state)
    project.ok("task", "abandon", "shared-cache", "--reason", "Prices differ by shop, so hardly any entry is shared.")
    for name, fields in FIELDS.items():
        project.ok("task", "set", name, *fields)
    project.ok("task", "note", "retry-payment", "Comparing amounts confuses two equal orders.", "--kind", "tried")
    project.save()
    project.write("build-cache.txt", "done\n")
    project.ok("task", "advance", "build-cache")  # The next files make it stale.
    for name, text in (("retry-payment", "begun\n"), ("empty-results", "done\n"), ("receipts", "done\n")):
        project.write(f"{name}.txt", text)
    for name in ("retry-payment", "empty-results", "receipts"):
        project.run("task", "advance", name)
    project.ok("task", "claim", "typo-search", "--worker", "codex", "--allow", "typo-search.txt")
    return project


def backdate(project):
    """Spreads each history over some days, as real work would be."""
    for number, file in enumerate(sorted(project.path.glob("docs/**/task-info.yaml"))):
        text = file.read_text(encoding="utf-8")
        gaps = [3 + (number * 7 + at * 11) % 29 * (1 + at % 3) for at in range(text.count("{at:"))]
        serial = count()

        def earlier(_found, gaps=gaps, serial=serial):
            return f'{{at: "{datetime.now(UTC) - timedelta(hours=sum(gaps[next(serial) :])):%Y-%m-%dT%H:%M:%SZ}"'

        file.write_text(re.sub(r'\{at: "[^"]*"', earlier, text), encoding="utf-8")


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        backdate(shop := bookshop(Project.create(Path(scratch, "bookshop"), "-b", "main")))
        page = driver.chromium.launch(executable_path=CHROMIUM).new_page(viewport={"width": 1440, "height": 510})
        page.goto(Path(shop.ok("board")["board"]).as_uri())
        page.screenshot(path=CHECKOUT / "docs/board.png")
