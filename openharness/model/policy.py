"""`.harness/config.yaml`: the rules that a root sets for its tasks."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any

from openharness.model.checks import DEFAULT_TIMEOUT, POLICY_TIMEOUT, SETUP, SUITE, Check, blank_check, execution_digest
from openharness.model.findings import refusal
from openharness.model.layout import CONFIG, DEFAULT_FOLDER, Layout, is_bookkeeping, is_config, is_dependency
from openharness.model.memo import Memo
from openharness.model.text import decode_resolved
from openharness.model.yaml_read import as_list, read_yaml

_SCRIPTS = ("[jt]s", "[jt]sx", "[cm][jt]s")
DEFAULT_TESTS = (
    "test/", "tests/", "Tests/", "*.Tests/", "*.Test/", "__tests__/", "__snapshots__/",
    "__mocks__/", "__fixtures__/", "testdata/", "**/src/*Test/", ".harness/rwp/",
    "test_*.py", "*_test.py", "test.py", "tests.py", "conftest.py",
    *(f"{stem}.{end}" for stem in ("*.test", "*.spec", "*.cy", "*.test-d", "*.e2e") for end in _SCRIPTS),
    *(f"{stem}.{end}" for stem in ("test", "tests", "test-*", "*-test", "*_test") for end in _SCRIPTS),
    "*_test.go", "tests.rs", "*_test.rs", "*_tests.rs", "*.snap", "*Test.java", "*Tests.java", "*Test.kt", "*Tests.cs",
    "*Test.php", "*_spec.rb", "*_test.rb", "spec_helper.rb", "*_test.c", "*_test.cc", "*_test.cpp", "*_unittest.cc",
    "*_test.exs", "*_test.dart", "*.bats",
)  # fmt: skip
PROVE_LEVELS = ("off", "warn", "require")
HUMAN, ROLES = "human", ("agent", "human")
_WORDS, _WORD_LISTS = ("language", "default_type", "prove"), ("reviewers", "approvals")
_PUBLIC_KEY = r"(?:sk-)?(?:ssh|ecdsa)-\S+ +AAAA\S+"

# Given the text of an `allowed_signers` file, a message and a signature: who made it, if anyone there did.
Verifier = Callable[[str, bytes, str], str | None]


def parse_config(content: bytes, path: str) -> dict[str, Any]:
    from openharness.model.validation import validate

    data = read_yaml(decode_resolved(content, path), path)["data"]
    data |= {key: data[key].lower() for key in _WORDS if isinstance(data.get(key), str)}
    data |= {
        key: re.findall(r"[^\s,]+", " ".join(map(str, as_list(data[key]))).lower())
        for key in _WORD_LISTS
        if key in data
    }
    validate(data, "config", path)
    if "folder" in data:
        data["folder"] = clean_folder(data["folder"], path)
    lines = (line.strip() for text in as_list(data.get("signers", [])) for line in text.splitlines())
    data["signers"] = [_allowed_signer(line, path) for line in lines if line and not line.startswith("#")]
    scoped = [item.get("paths", []) for item in as_list(data.get("always", [])) if isinstance(item, dict)]
    for patterns in [*(data.get(key, []) for key in ("ignore", "tests", "require_verified", "chores")), *scoped]:
        try:
            if patterns:
                _matcher(tuple(as_list(patterns)))
        except ValueError as error:
            raise refusal("field-invalid", path, cause=str(error)) from None
    return data


def clean_folder(typed: str, path: str) -> str:
    """Returns the value of `folder` as paths spell it."""
    parts = [part for part in typed.strip().replace("\\", "/").split("/") if part not in ("", ".")]
    folder = "/".join(parts)
    if not parts or ".." in parts or re.match(r"[/\\~]|\w:", typed.strip()):
        cause = "is not a folder inside the root"
    elif re.search(r'[<>:"|?*\x00-\x1f]', folder):
        cause = "has a character that Windows does not allow"
    elif is_bookkeeping(f"{folder}/") or is_dependency(f"{folder}/") or ".git" in map(str.lower, parts):
        cause = "is inside a folder that has another use"
    elif parts[-1] == "archived" or folder.endswith(f"/{DEFAULT_FOLDER}"):
        cause = f"may not end in `{parts[-1]}`, since its packages would look like another root's"
    else:
        return folder
    raise refusal("field-invalid", path, cause=f"folder: `{typed}` {cause}")


def _allowed_signer(line: str, path: str) -> str:
    if (key := re.search(_PUBLIC_KEY, line)) is None:
        raise refusal("field-invalid", path, cause=f"signers: `{line[:80]}` is not like `NAME ssh-ed25519 AAAA…`")
    # A line of a `.pub` file has the name last.
    return line if key.start() else f"{'-'.join(line[key.end() :].split()) or 'unnamed'} {key[0]}"


@cache
def _matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns).match_file


class Policy:
    def __init__(self, root: str, data: dict[str, Any], fault: str | None = None) -> None:
        self.root, self.data = root, data
        self.fault = fault  # Why the config could not be read, if these are only the defaults.
        self.layout = Layout(root, data.get("folder", DEFAULT_FOLDER))
        self.language: str = data.get("language", "en")
        self.default_type: str = data.get("default_type", "standard")
        self.default_branch: str | None = data.get("default_branch")
        self.lines: dict[str, dict[str, Any]] = data.get("lines", {})
        self.prove: str = data.get("prove", "require")
        self.proof_budget = int(data.get("proof_budget", 60))
        self.reviewers: Sequence[str] = data.get("reviewers", ROLES)

    @classmethod
    def parse(cls, root: str, content: bytes, memo: Memo) -> Policy:
        return cls(root, memo.recall(CONFIG, content, lambda: parse_config(content, root + CONFIG)))

    def owner_of(self, line: str) -> str | None:
        return next((each.get("owner") for key, each in self.lines.items() if key.casefold() == line.casefold()), None)

    def values(self, key: str) -> list[Any]:
        return as_list(self.data.get(key, []))

    def matches(self, patterns: Sequence[str], path: str) -> bool:
        return bool(patterns) and path.startswith(self.root) and _matcher(tuple(patterns))(path[len(self.root) :])

    def ignores(self, path: str) -> bool:
        return self.matches(self.values("ignore"), path) and not is_config(path)

    def binds(self, path: str) -> bool:
        """Whether evidence is bound to this path."""
        return not is_bookkeeping(path) and not self.ignores(path)

    def is_test(self, path: str) -> bool:
        return _matcher((*DEFAULT_TESTS, *self.values("tests")))(path.removeprefix(self.root))

    @property
    def suite(self) -> Check | None:
        command = self.data.get("suite", "").strip()
        return self._check(SUITE, command) if command else None

    @property
    def setup(self) -> list[Check]:
        return [self._check(SETUP, command) for command in self.values("setup")]

    def _check(self, name: str, command: str) -> Check:
        title = command.partition("\n")[0]
        return blank_check(name, title) | {"command": command, "cwd": f"/{self.root}", "timeout": POLICY_TIMEOUT}

    def always(self, changed: Collection[str]) -> list[Check]:
        checks = []
        for item in self.values("always"):
            fields = item if isinstance(item, dict) else {"run": item}
            patterns = as_list(fields.get("paths", []))
            if not patterns or any(self.matches(patterns, path) for path in changed):
                check = blank_check("", fields.get("name", ""))
                check["command"], check["shell"] = fields["run"].strip(), fields.get("shell", "sh")
                check["timeout"], check["env"] = int(fields.get("timeout", DEFAULT_TIMEOUT)), fields.get("env", {})
                check["expect"], check["junit"] = as_list(fields.get("expect", [])), fields.get("junit", "")
                # From the top level, since the task may belong to a root below this policy's.
                check["cwd"] = f"/{self.root}{fields.get('cwd', '')}"
                checks.append(check)
        return checks


class Rules:
    """Several versions of one root's policy, in force together: the strictest of them decides."""

    def __init__(self, policies: Sequence[Policy], verifier: Verifier) -> None:
        self.policies, self._verifier = policies, verifier
        self.reviewers = [role for role in ROLES if any(role in policy.reviewers for policy in policies)]
        self.approvals = {gate for policy in policies for gate in policy.values("approvals")}
        self._signers = {"\n".join(lines) for policy in policies if (lines := policy.values("signers"))}
        self.has_signers = bool(self._signers)
        self.prove = max((policy.prove for policy in policies), key=PROVE_LEVELS.index, default="require")

    def owner_of(self, line: str) -> str | None:
        """A change of owner counts once it has landed."""
        return next(filter(None, (policy.owner_of(line) for policy in reversed(self.policies))), None)

    def signer(self, message: bytes, signature: str) -> str | None:
        names = [self._verifier(allowed, message, signature) for allowed in sorted(self._signers)]
        return names[0] if names and all(names) else None

    def binds(self, path: str) -> bool:
        return any(policy.binds(path) for policy in self.policies)

    def is_test(self, path: str) -> bool:
        return self.policies[0].is_test(path)

    def always(self, changed: Collection[str]) -> list[Check]:
        distinct: dict[str, Check] = {}
        for check in (check for policy in self.policies for check in policy.always(changed)):
            check["id"] = f"A{len(distinct) + 1}"
            distinct.setdefault(execution_digest(check), check)
        return list(distinct.values())
