"""Findings of `memory import`."""

_AGAIN = "then import again"

MESSAGES: dict[str, tuple[str, str, str]] = {
    "import-nothing-found": (
        "error",
        "{path} holds no records of Backlog.md, OpenSpec, Spec Kit, Kiro, beads, ADRs or the original OpenHarness",
        "name the repository's root: the folder that holds backlog/, openspec/, specs/, .kiro/, .beads/ or docs/",
    ),
    "import-already-here": (
        "warning",
        "{path} is this repository, whose packages are read where they are, and it holds no other records",
        "openharness task-package list --all",
    ),
    "import-conflict": (
        "error",
        "{path} has merge conflict markers among its fields, so it was not imported",
        f"resolve the conflict, {_AGAIN}",
    ),
    "import-left-out": (
        "warning",
        "{path} was not copied: {cause}",
        f"if it belongs to a record, put a plain, visible file within the limits there, {_AGAIN}",
    ),
    "import-kept-only": (
        "warning",
        "{path} is kept under source/, but its text is in no document and will not be searched: {cause}",
        f"split it or save it as UTF-8, {_AGAIN}",
    ),
    "import-date-unclear": (
        "warning",
        "{path} has the date `{value}`, which was left out since it is not clear which day that is",
        f"write it as YYYY-MM-DD, {_AGAIN}",
    ),
    "import-status-missing": (
        "warning",
        "{path} has no `status` among the fields at its start, so it counts as unfinished",
        f"give it one, {_AGAIN}",
    ),
    "import-status-unclear": (
        "warning",
        "{path} has the status `{value}`, which does not say whether the decision holds, so it counts as unfinished",
        f"start it with accepted, proposed, rejected, deprecated or superseded, {_AGAIN}",
    ),
    "import-line-unread": (
        "error",
        "{path} {cause}, so that line was not imported",
        f"mend the line or export the issues anew, {_AGAIN}",
    ),
    "import-id-repeated": (
        "warning",
        "{path} has the id {id}, as has {other}; each is a package of its own",
        "name them by their folders or their new ids",
    ),
    "import-no-requirement": (
        "warning",
        "{path} has no `### Requirement:` heading, so it gave no promise",
        "give each requirement such a heading, and import again",
    ),
    "import-delta-applied": (
        "warning",
        "{path} lacks what an archived change did to it, so that was applied to its promises",
        "openharness spec",
    ),
    "import-ignored": (
        "warning",
        "git ignores {files}, which a commit would leave out",
        "add them with `git add --force`, or narrow the rule that `git check-ignore -v {quoted}` shows",
    ),
    "import-diverged": (
        "warning",
        "{path} has changed, but {folder} has been worked on here and was left as it is",
        "compare the record with the package's source/ folder, and carry over what matters",
    ),
}
