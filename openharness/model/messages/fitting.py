"""Findings of `init` as it reads a project, and of `doctor --run`."""

MESSAGES: dict[str, tuple[str, str, str]] = {
    "manifest-unreadable": (
        "warning",
        "{path} cannot be read, so `suite`, `setup` and the CI job may lack something: {cause}",
        "correct that file, then check `suite` and `setup` in {config}",
    ),
    "suite-unset": (
        "warning",
        "{path} has no `suite`, so no tests were tried",
        "add `suite: <the command that runs the tests>` to {path}",
    ),
    "trial-failed": (
        "error",
        "{path}: the `{key}` command `{command}` {cause}",
        "{remedy}, or correct `{key}` in {path}; then run `openharness doctor --run`. The whole output is in {log}",
    ),
    "ci-source-invalid": (
        "error",
        "OPENHARNESS_SOURCE is neither git+<url>@<commit> nor a wheel in this repository",
        "set it to one of those, or unset it",
    ),
    "ci-toolchain-missing": (
        "warning",
        "{path} does not install {language}",
        "if the tests need it, add the commands that install it to that file, before the audit",
    ),
}
