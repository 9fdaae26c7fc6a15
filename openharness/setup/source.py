"""Brings the recorded source up to date, without touching anybody's work."""

import os

from openharness.model.findings import Finding, finding, refusal
from openharness.model.text import listed
from openharness.repo.origin import Origin
from openharness.setup.programs import complaint, output_of, run


def has_moved(origin: Origin) -> bool:
    """Whether a git URL now gives another commit than the installed one."""
    # A short name such as `2` is a branch or a tag, though a commit's id may start with it.
    if origin.revision and len(origin.revision) >= 7 and str(origin.commit).startswith(origin.revision):
        return False
    name = origin.revision or "HEAD"
    listing = output_of(origin.url, "reading", "git", "ls-remote", "--", origin.url, name, f"{name}^{{}}")
    commits = {ref: commit for commit, ref in map(str.split, listing.splitlines())}
    # `ls-remote` also lists whatever merely ends in the name, such as `origin/main`.
    exact = (name, f"refs/heads/{name}", f"refs/tags/{name}^{{}}", f"refs/tags/{name}")
    return next((commits[ref] for ref in exact if ref in commits), None) != origin.commit


def fast_forward(folder: str) -> list[Finding]:
    git = ("git", "-C", folder, "-c", "core.quotePath=false")
    # A folder inside some other repository must not make us pull that one.
    if not os.path.exists(os.path.join(folder, ".git")):
        return [finding("update-not-fetched", folder, cause="is not a git checkout")]
    if edited := output_of(folder, "reading", *git, "status", "--porcelain", "--untracked-files=no").splitlines():
        raise refusal("update-uncommitted", folder, files=listed([line.split(maxsplit=1)[1] for line in edited]))
    if run(*git, "rev-parse", "@{upstream}").returncode:
        return [finding("update-not-fetched", folder, cause="is not on a branch that follows a remote one")]
    output_of(folder, "fetching into", *git, "fetch", "--quiet")
    if (merge := run(*git, "merge", "--ff-only", "--no-overwrite-ignore", "--quiet", "@{upstream}")).returncode:
        raise refusal("update-diverged", folder, cause=complaint(merge).rpartition("fatal: ")[2])
    return []
