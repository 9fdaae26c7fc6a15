"""Writes `evidence.md` for a reviewer who has one minute and only the diff."""

from collections.abc import Iterable, Mapping

from openharness.evidence.observations import observation_parts
from openharness.evidence.promise_text import ended_count, promise_items
from openharness.evidence.review_text import assurance, review_items
from openharness.evidence.second_look import concerns, remark_markdown
from openharness.evidence.wording import Wording
from openharness.model.checks import worst
from openharness.model.escaping import as_code, as_fence, as_text
from openharness.model.evidence_file import OUTPUT_LANGUAGE, RECEIPT_LANGUAGE, RECEIPT_MARKER
from openharness.model.formatter_settings import NOT_LINTED
from openharness.model.package import Package
from openharness.model.policy import Rules
from openharness.model.receipt import (
    COMMAND,
    EXISTING,
    HOLDS,
    PARTS,
    PROVEN,
    CheckResult,
    Receipt,
    has_gaps,
    own_changes,
    receipt_text,
)
from openharness.model.reviews import assess_all, qualitative_checks

MAX_FILES_LISTED, MAX_DISTURBED, MAX_TESTS_NAMED = 100, 20, 3


class Report:
    def __init__(
        self,
        package: Package,
        receipt: Receipt,
        outputs: Mapping[str, str],
        rules: Rules,
        say: Wording,
    ) -> None:
        self.package, self.receipt, self.outputs, self.rules, self.say = package, receipt, outputs, rules, say
        self.results = {result["id"]: result for result in receipt["checks"]}
        self.reviewed = qualitative_checks(package)
        self.reviews = {each.target: each for each in assess_all(package, receipt["footprint"], rules)}
        self.states = {name: "failed" if result["problem"] else "passed" for name, result in self.results.items()}
        self.states |= {check["id"]: self.reviews[check["id"]].state for check in self.reviewed}
        self.is_void = receipt["documents"] != package.plan or not package.is_as_sealed
        self.proof = None if self.is_void or package.progress.outcome else receipt.get("proof")

    def text(self, notes: str) -> str:
        say, run = self.say, self.receipt["run"]
        parts = [f"# {say('title', title=as_text(self.package.info.title))}", self.verdict()]
        # An old result must not stand beside a requirement that it never checked.
        parts += [] if self.is_void or self.package.progress.outcome else [self.table(), *self.proof_notes()]
        parts += self.sections("##")
        parts += [f"## {say('files')}", *self._files(), f"## {say('checks')}"]
        parts += [part for result in self.results.values() for part in self._check(result)]
        for check in self.reviewed:
            parts += [
                f"### {check['id']}: {as_text(check['title'])}",
                say(self.states[check["id"]]),
                f"> {as_text(check['criteria'])}",
                *filter(None, ["\n".join(review_items(self.reviews[check["id"]], say))]),
            ]
        summary = say("receipt", number=run["number"], at=as_text(run["at"][:16].replace("T", " ")) + " UTC")
        receipt = as_fence(receipt_text(self.receipt), RECEIPT_LANGUAGE)
        parts += [f"## {say('notes')}", notes or f"<!-- {say('notes-hint')} -->", RECEIPT_MARKER]
        return (
            "\n\n".join([*parts, f"<details>\n<summary>{summary}</summary>", receipt, "</details>", NOT_LINTED]) + "\n"
        )

    def verdict(self) -> str:
        say = self.say
        if self.package.progress.outcome:
            reasons = [event["reason"] for event in self.package.info.history if event["event"] == "abandoned"]
            return f"**{say('abandoned')}** · {as_text(reasons[-1])}"
        if self.is_void:
            return f"**{say('void')}** · {say('void-why')}"
        passed = sum(state == "passed" for state in self.states.values())
        facts = [say("disturbed-why")] if self.receipt["disturbed"] else []
        facts += self._proof_facts()
        facts += [say("promises-ended", count=count)] if (count := ended_count(self.package)) else []
        facts += [
            say("checks-passed", passed=passed, total=len(self.states)),
            self._tests(self.results, with_total=True),
            *assurance(self.reviews.values(), say),
        ]
        return " · ".join([f"**{say(self.result)}**", *facts])

    @property
    def result(self) -> str:
        """One of passed, unproven, pending, refused and failed."""
        result = "failed" if self.receipt["disturbed"] else worst(self.states.values() or ["failed"])
        if result == "failed" or self.proof is None:
            return result
        if self.proof["refusals"]:
            return "refused"
        return "unproven" if result == "passed" and has_gaps(self.proof) else result

    def _proof_facts(self) -> list[str]:
        if self.proof is None:
            return [self.say("kind-refactor")] if self.package.progress.is_refactor else []
        if self.proof["kind"] != "code":
            return [self.say(f"kind-{self.proof['kind']}")]
        proofs = [shown["proof"] for shown in self.proof["requirements"].values()]
        has_news = PROVEN in proofs and not self.proof["refusals"]
        return [self.say("proven-count", proven=proofs.count(PROVEN), total=len(proofs))] if has_news else []

    def proof_notes(self) -> list[str]:
        """Returns one paragraph on what the table's words mean, and what else was asked."""
        if self.proof is None or self.proof["refusals"]:
            return []
        used = {shown["proof"] for shown in self.proof["requirements"].values()}
        meanings = [self.say(f"means-{proof}") for proof in (PROVEN, HOLDS, COMMAND) if proof in used]
        if self.proof["kind"] in (EXISTING, PARTS):
            meanings = [self.say(f"means-{self.proof['kind']}")]
        paragraph = " ".join([*meanings, *map(as_text, self.proof["notes"])])
        return [paragraph] if paragraph else []

    def sections(self, level: str, *, with_refusals: bool = True) -> list[str]:
        """Returns the headings and lists of what was refused, what was not tried, and the concerns."""
        proof, say = self.proof, self.say
        refusals = [remark_markdown(remark) for remark in proof["refusals"]] if proof else []
        if disturbed := self.receipt["disturbed"]:
            more = [say("more", count=len(disturbed) - MAX_DISTURBED)] if len(disturbed) > MAX_DISTURBED else []
            refusals.append(say("disturbed", files=", ".join([*map(as_code, disturbed[:MAX_DISTURBED]), *more])))
        lists = {
            "refusals": refusals if with_refusals else [],
            "not-tried": [as_text(sentence) for sentence in proof["untried"]] if proof else [],
            "second-look": [each.markdown for each in concerns(self.package, proof, list(self.reviews.values()), say)],
            "promises": self._promises(),
        }
        parts = []
        for title, items in lists.items():
            parts += [f"{level} {say(title)}", "\n".join(f"- {item}" for item in items)] if items else []
        return parts

    def _promises(self) -> list[str]:
        if self.is_void or self.package.progress.outcome:
            return []
        rests_on_parts = self.proof is not None and self.proof["kind"] == PARTS
        adds_any = self.result not in ("failed", "refused") and not rests_on_parts
        return promise_items(self.package, self.say, adds_any=adds_any)

    def _tests(self, names: Iterable[str], *, with_total: bool = False) -> str:
        # Two checks that run the same command ran the same tests.
        results = {self.results[name]["digest"]: self.results[name] for name in names if name in self.results}
        counted = [tests for result in results.values() if (tests := result["tests"])]
        sums = {kind: sum(tests[kind] for tests in counted) for kind in ("passed", "failed", "skipped")}
        if not (total := sum(sums.values())):
            return self.say("no-tests-counted") if with_total else "–"
        details = ", ".join(self.say(f"count-{kind}", count=count) for kind, count in sums.items() if count)
        if not with_total:
            return details
        return self.say("test" if total == 1 else "tests", count=total) + (
            "" if total == sums["passed"] else f" ({details})"
        )

    def table(self) -> str:
        covering, say = self.package.covering, self.say
        has_proof = self.proof is not None and self.proof["kind"] != "off"
        rows = [say("proof-table" if has_proof else "table"), "--- | --- | --- | ---"]
        for item in self.package.requirements:
            checks = covering.get(item["id"], [])
            cells = self._proof_cells(item["id"], checks) if has_proof else self._result_cells(checks)
            rows.append(
                " | ".join([f"**{item['id']}** {as_text(item['text'], in_table=True)}", ", ".join(checks), *cells])
            )
        if added := [name for name in self.results if name.startswith("A")]:
            rows.append(" | ".join([f"*{say('always')}*", ", ".join(added), *self._result_cells(added)]))
        return "\n".join(f"| {row} |" for row in rows)

    def _state(self, checks: list[str]) -> str:
        if self.receipt["disturbed"]:
            return "failed"
        return worst(self.states.get(name, "failed") for name in checks or [""])

    def _result_cells(self, checks: list[str]) -> list[str]:
        return [self.say(self._state(checks)), self._tests(checks)]

    def _proof_cells(self, requirement: str, checks: list[str]) -> list[str]:
        shown = self.proof["requirements"].get(requirement) if self.proof else None
        if not self.proof or not shown or self._state(checks) != "passed":
            return self._result_cells(checks)
        is_refused = self.proof["refusals"] and shown["proof"] != PROVEN
        names = [as_code(test.partition("::")[2] or test, in_table=True) for test in shown["tests"]]
        more = [self.say("more", count=len(names) - MAX_TESTS_NAMED)] if len(names) > MAX_TESTS_NAMED else []
        tests = ", ".join([*names[:MAX_TESTS_NAMED], *more]) or self._tests(checks)
        return [self.say("proof-refused" if is_refused else f"proof-{shown['proof']}"), tests]

    def _files(self) -> list[str]:
        changes = own_changes(self.receipt)
        lines = [
            f"- {as_code(path)} ({self.say('added' if before is None else 'deleted' if after is None else 'modified')})"
            for path, (before, after) in list(changes.items())[:MAX_FILES_LISTED]
        ]
        lines += [f"- {self.say('more', count=len(changes) - len(lines))}"] if len(changes) > len(lines) else []
        inherited = [self.say("inherited", count=len(self.receipt["inherited"]))] if self.receipt["inherited"] else []
        return [*(["\n".join(lines)] if lines else []), *inherited] or [self.say("no-files")]

    def _check(self, result: CheckResult) -> list[str]:
        say, name = self.say, result["id"]
        heading = f"### {name}: {as_text(result['title'])}" if result["title"] else f"### {name}"
        facts = [say(self.states[name])]
        first = next(each for each in self.results.values() if each["digest"] == result["digest"])
        if first is not result and name not in self.outputs and "workflows" not in result:
            return [heading, " · ".join([*facts, say("same-run", check=first["id"])])]
        facts += [say(f"problem-{result['problem']}")] if result["problem"] not in (None, "exit") else []
        facts += [say("exit-code", code=result["exit_code"])] if result["exit_code"] is not None else []
        facts += [self._tests([name], with_total=True)] if result["tests"] else []
        facts += [say("expects", texts=", ".join(map(as_code, result["expect"])))] if result["expect"] else []
        output = [as_fence(self.outputs[name], OUTPUT_LANGUAGE + name)] if self.outputs.get(name) else []
        observed = observation_parts(result, say.language)
        return [heading, " · ".join(facts), *observed, as_fence(result["command"], result["shell"]), *output]
