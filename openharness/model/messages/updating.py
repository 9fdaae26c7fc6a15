"""Findings of `update`."""

_INSTALL = "run install.sh or install.ps1 from a clone of OpenHarness"
_AS_IT_IS = "`openharness update --mode dev-source` installs it as it is"

MESSAGES: dict[str, tuple[str, str, str]] = {
    "update-source-unknown": ("error", "the copy in {path} has no record of where it came from", _INSTALL),
    "update-source-missing": ("error", "{path}, from which this copy was installed, is gone", _INSTALL),
    "update-no-working-copy": ("error", "this copy came from {path}, which is not a working copy", _INSTALL),
    "update-no-installer": ("error", "{path} has no pip, and uv was not found", _INSTALL),
    "update-uncommitted": (
        "error",
        "{path} has uncommitted changes ({files}), so nothing was updated",
        f"commit them there and update again; {_AS_IT_IS}",
    ),
    "update-diverged": (
        "error",
        "{path} cannot be fast-forwarded, so nothing was updated: {cause}",
        f"merge or rebase there and update again; {_AS_IT_IS}",
    ),
    "update-not-fetched": (
        "warning",
        "{path} {cause}, so it was installed as it is",
        "if there is a newer release, put it there and update again",
    ),
    "update-failed": ("error", "{step} {path} failed: {cause}", "settle that, then run `openharness update` again"),
}
