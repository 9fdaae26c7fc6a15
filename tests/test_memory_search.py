"""`memory search`."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from project import ACTIVE, ARCHIVE, codes
from remembered import done, names, record


@pytest.fixture
def repo(repo):
    return repo.without_proof()


@pytest.fixture
def archive(repo):
    record(repo, "slug", "Keep digits in slugs", "Titles that differ by a number get different URLs.",
           "Use a regular expression in `makeSlug`, not a parser.", files=["src/slug.py"])  # fmt: skip
    record(repo, "cache", "Cache the price list", "Prices load at once, with --no-cache to bypass it.",
           date="2026-03-05", files=["src/shop/prices.py"])  # fmt: skip
    record(repo, "login", "登录失败时给出提示", "密码错误三次后锁定账号。", date="2025-12-31")
    record(repo, "export", "Export to a spreadsheet", "A café owner can delete old orders on GitHub. See --notes.")
    return repo


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("why do slugs keep digits?", "slug"),
        ("DIGIT", "slug"),
        ("makeSlug", "slug"),
        ("make_slug", "slug"),
        ("slug.py", "slug"),
        ("X-cache", "cache"),
        ("TASK-login", "login"),
        ("--no-cache", "cache"),
        ('"price" AND (list* OR NOT', "cache"),
        ("密码", "login"),
        ("锁", "login"),
        ("ｇｉｔｈｕｂ cafe", "export"),
        ("remove", "export"),
        ("缓存价格", "cache"),
        ("password locked", "login"),
    ],
)
def test_finds(archive, query, expected):
    assert names(archive, "search", query)[0] == expected


def test_result(archive):
    (result,) = archive.ok("memory", "search", "regular", "expression")["results"]
    assert result["path"] == f"{ARCHIVE}/slug" and result["source_id"] == "X-slug" and result["verified"] is False
    assert (result["section"], result["file"], result["line"]) == ("Decisions", "overview-design.md", 5)
    assert result["snippet"].startswith("Use a regular expression")


def test_snippet_is_where_the_match_is(repo):
    record(repo, "long", "Long", "Some filler words here. " * 30 + "The zeppelin lands.")
    assert "zeppelin" in repo.ok("memory", "search", "zeppelins")["results"][0]["snippet"]


@pytest.mark.parametrize("query", ["kubernetes", "why is the kubernetes autoscaler price so erratic", "天气", "*", ""])
def test_nothing_relevant(archive, query):
    assert archive.run("memory", "search", query) == (0, "Nothing relevant in 4 tasks.\n")


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text() | st.text(alphabet="\"'*^:()-_.{}+, aZ9\\\0任é\udc80ͅ") | st.just("NEAR(a b) " * 500))
def test_any_text_is_a_query(archive, query):
    ran = archive.run("memory", "search", "--", query)
    assert ran.code == 0, ran.text


def test_filters(archive):
    record(archive, "redis", "Cache in Redis", date="2026-02-01", ending="Too costly")
    for options, expected in [
        (("--path", "src/shop"), ["cache"]),
        (("--path", "src\\shop\\prices.py"), ["cache"]),
        (("--path", "*.py"), ["cache"]),
        (("--path", "src/sho"), []),
        (("--since", "2026-03"), ["cache"]),
        (("--until", "2026/2"), ["redis"]),
        (("--since", "2026-02-01", "--until", "2026-02-01"), ["redis"]),
        (("--outcome", "abandoned"), ["redis"]),
        (("--outcome", "verified"), []),
        (("--section", "目标"), ["cache"]),
        (("--section", "requirements.md"), ["cache"]),
        (("--section", "decisions"), []),
    ]:
        assert names(archive, "search", "cache", *options) == expected, options
    assert codes(archive.json("memory", "search", "cache", "--since", "03/04/2026")) == ["usage"]


@pytest.mark.parametrize("form", [(), ("--json",)])
def test_budget(repo, form):
    for number in range(12):
        record(repo, f"t{number}", f"缓存 {number}", "缓存可以让页面更快。" * 40)
    for budget in (200, 900, 3000):
        text = repo.run("memory", "search", "缓存", "--budget", budget, *form).text
        assert len(text.encode()) <= budget and (budget < 900 or "X-t" in text)
    answer = repo.ok("memory", "search", "缓存", "--budget", 3000)
    assert len(answer["results"]) + answer["omitted"] == 10 and answer["omitted"]


def test_what_stands_comes_first(repo):
    record(repo, "old", "Session storage", "Session storage in cookies.")
    record(repo, "new", "Move to the database", "Session storage is a table.", supersedes=["X-old"])
    results = repo.ok("memory", "search", "session storage")["results"]
    assert [(each["name"], each["outcome"]) for each in results] == [("new", "imported"), ("old", "superseded")]
    assert results[1]["superseded_by"] == ["TASK-new"]


def test_what_is_indexed(repo):
    done(repo, "fix", {"app.txt": "fixed\n"}, "printf 'machi%s' newritten")
    repo.replace(repo.file("evidence.md"), "## Notes\n", "## Notes\n\nResidual walrus.\n")
    repo.write(repo.file("Later.MD"), "An added narwhal.")
    repo.write(repo.file("source/original.md"), "A hidden pelican.")
    repo.ok("task", "new", "tried", "--title", "Try an ostrich")
    assert "machinewritten" in repo.evidence() and names(repo, "search", "machinewritten") == []
    assert [names(repo, "search", word) for word in ("walrus", "narwhal", "pelican")] == [["fix"], ["fix"], []]
    found = repo.ok("memory", "search", "walrus")["results"][0]
    assert found["verified"] and "walrus" in repo.evidence().split("\n")[found["line"] - 1]
    assert "active, proposing" in repo.run("memory", "search", "ostrich").text
    assert names(repo, "search", "rejected alternative") == []  # A template's guidance.
    repo.ok("task", "abandon", "tried", "--reason", "The flamingo is faster")
    assert repo.ok("memory", "search", "flamingo")["results"][0]["outcome"] == "abandoned"


def test_packages_of_the_original_tool(plain):
    plain.write(f"{ACTIVE}/a/task-info.yaml", "id: TASK-007\ntitle: A\nstatus: implementing\ncreated_at: YYYY-MM-DD\n")
    plain.write(f"{ACTIVE}/a/evidence.md", "# Evidence\n\nA typed walrus.\n")
    plain.write(
        f"{ARCHIVE}/b/STATUS.yaml",
        "id: OH-1\ntitle: B\nstatus: archived\ncreated_at: 2026-03-25\nevidence: {code: [app.txt]}\n",
    )
    plain.write(f"{ARCHIVE}/b/02-overview-design.md", "\ufeff## Trade-offs\r\n\r\nOne narwhal is enough.\r\n")
    assert names(plain, "search", "walrus") == ["a"]
    (found,) = plain.ok("memory", "decisions", "narwhal")["results"]
    assert (found["id"], found["date"], found["verified"]) == ("OH-1", "2026-03-25", False)
    assert names(plain, "why", "app.txt") == ["b"]
    assert not plain.exists(".harness")


def test_an_id_is_one_word(repo):
    record(repo, "8NWPG9DB", "Move the cursor")
    assert names(repo, "search", "database") == []
    assert names(repo, "search", "task-8nwpg9db") == names(repo, "search", "TASK-8NWPG9DB") == ["8NWPG9DB"]


def test_an_imported_record_is_found_by_its_old_id(repo):
    record(repo, "1", "One")
    record(repo, "x-10", "Ten")
    assert repo.ok("task", "view", "X-1")["task_package"]["title"] == "One"


def test_word_forms_are_found_in_other_languages(repo):
    forms = {"traduzioni": "Traduzione automatica", "Haus": "Häuser anzeigen", "переводами": "Перевод меню",
             "facturas": "Enviar la factura", "किताबें": "नई किताब"}  # fmt: skip
    for number, title in enumerate(forms.values()):
        record(repo, f"t{number}", title)
    record(repo, "baker", "Baker", "The baker is slow with the largest of loaves.")
    assert [names(repo, "search", query) for query in forms] == [[f"t{number}"] for number in range(len(forms))]
    assert names(repo, "search", "bake") == []  # German would take the ending off an English word.
    repo.replace(f"{ARCHIVE}/t0/task-info.yaml", "Traduzione", "Stampa")
    assert names(repo, "search", "traduzioni") == []
