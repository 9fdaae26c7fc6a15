"""All claims as one file in one git ref, changed by compare-and-swap: in this clone, or on a remote."""

import os
import random
import re
import time
from collections.abc import Callable

from openharness.model.findings import Finding, Refusal, refusal
from openharness.model.policy import Policy
from openharness.repo.git import Git
from openharness.repo.root import CLAIMS_MARKER, has_claims, shared_git_folder
from openharness.team.claim_record import Claim, read_table, write_table

LOCAL_REF = "refs/openharness/local/claims"
MIRRORS = "refs/openharness/remotes"
DEFAULT_PREFIX = "refs/openharness/claims"
NETWORK_SECONDS, PATIENCE_SECONDS = 30, 60
_FILE = "claims.json"
_AUTHOR = {f"GIT_{role}_{part}": text for role in ("AUTHOR", "COMMITTER")
           for part, text in (("NAME", "OpenHarness"), ("EMAIL", "claims@openharness.invalid"))}  # fmt: skip


def known_claims(git: Git) -> list[Claim]:
    """This clone's own, and each remote's as last fetched. It uses no network."""
    if not has_claims(git.top):
        return []
    lines = git.text("for-each-ref", "--format=%(refname) %(objectname)", LOCAL_REF, MIRRORS).splitlines()
    claims = [claim for ref, commit in map(str.split, lines) for claim in _read(git, ref, commit)]
    # Git leaves our copy behind when a remote is removed, and those claims could never be released.
    remotes = git.text("remote").split("\n") if any(claim.remote for claim in claims) else []
    return [claim for claim in claims if not claim.remote or claim.remote in remotes]


def readable_claims(git: Git) -> tuple[list[Claim], list[Finding]]:
    """For a report, which has more to say than the claims."""
    try:
        return known_claims(git), []
    except Refusal as refused:
        return [], refused.findings


def _read(git: Git, ref: str, commit: str | None) -> list[Claim]:
    remote = "" if ref == LOCAL_REF else ref.removeprefix(f"{MIRRORS}/").rpartition("/")[0]
    try:
        return read_table(git.run("cat-file", "blob", f"{commit}:{_FILE}"), remote) if commit else []
    except (Refusal, ValueError, TypeError, KeyError, RecursionError) as error:
        raise refusal("claims-unreadable", ref, cause=error) from None


class Store:
    def __init__(self, git: Git, remote: str, policy: Policy) -> None:
        self.git, self.remote = git, remote
        self.prefix: str = policy.data.get("claim_refs", DEFAULT_PREFIX).rstrip("/")
        self.ref = f"{MIRRORS}/{remote}/table" if remote else LOCAL_REF
        # A name, never a URL: the config comes from the repository, and must not choose where git connects.
        if remote and remote not in git.text("remote").split("\n"):
            raise refusal("remote-unknown", name=remote)

    def follow(self) -> None:
        """Has the hook look at claims from now on, and `git fetch` bring the remote's."""
        # Not opened again once it is there: closing it would drop this process's lock on it.
        if not has_claims(self.git.top):
            open(os.path.join(shared_git_folder(self.git.top), CLAIMS_MARKER), "ab").close()
        key = f"remote.{self.remote}.fetch"
        if self.remote and self._refspec not in (self.git.answer("config", "--get-all", key) or "").split("\n"):
            self.git.run("config", "--add", key, self._refspec)

    def fetch(self) -> None:
        if self.remote:
            quiet = ("--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc", "--refmap=")
            self._over_the_network("fetch", "--quiet", "--prune", *quiet, "--", self.remote, self._refspec)

    def change(self, edit: Callable[[list[Claim]], list[Claim]], message: str) -> None:
        """Applies an edit to the latest claims, again and again until nobody else got in first."""
        deadline, failed_at, failure = time.monotonic() + PATIENCE_SECONDS, None, None
        for attempt in range(1, 1000):
            self.fetch()
            old = self.git.commit_id(self.ref)
            if failure and (failed_at == (old, 3) or time.monotonic() > deadline):
                break  # Nobody else moved the ref, so this is no lost race.
            claims = edit(_read(self.git, self.ref, old))
            try:
                return self._swap(old, claims, message)
            except Refusal as refused:
                failure, failed_at = refused, (old, failed_at[1] + 1 if failed_at and failed_at[0] == old else 1)
            time.sleep(random.uniform(0, 0.05 * min(attempt, 10)))
        raise failure or refusal("busy", self.ref, cause="other claims kept coming first")

    def _swap(self, old: str | None, claims: list[Claim], message: str) -> None:
        git = self.git
        if not claims and not self.remote:
            # With no ref, the hook starts no Python.
            if old:
                git.run("update-ref", "-d", self.ref, old)
            return
        blob = git.run("hash-object", "-w", "--stdin", feed=write_table(claims))
        tree = git.run("mktree", feed=f"100644 blob {blob.decode().strip()}\t{_FILE}\n".encode()).decode().strip()
        # Pushing the id that the ref already holds would succeed whatever the lease, so no two commits may be alike.
        said = f"{re.sub(r'[^ -~]', '?', message)}\n\nNonce: {os.urandom(8).hex()}\n".encode()
        committing = git.start("commit-tree", "--no-gpg-sign", tree, *(["-p", old] if old else []), variables=_AUTHOR)
        new = git.finish(committing, said).decode().strip()
        if self.remote:
            there = f"{self.prefix}/table"
            lease = f"--force-with-lease={there}:{old or ''}"
            plain = ("--quiet", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no")
            self._over_the_network("push", *plain, lease, "--", self.remote, f"{new}:{there}")
            git.run("update-ref", self.ref, new, allowed=(0, 1, 128))
        else:
            git.run("update-ref", self.ref, new, old or "")

    @property
    def _refspec(self) -> str:
        return f"+{self.prefix}/*:{MIRRORS}/{self.remote}/*"

    def _over_the_network(self, *arguments: str) -> None:
        try:
            self.git.finish(self.git.start(*arguments, variables={"GIT_TERMINAL_PROMPT": "0"}), timeout=NETWORK_SECONDS)
        except Refusal as refused:
            raise refusal("remote-unreachable", name=self.remote, cause=str(refused).partition(": ")[2]) from None


def fetch_configured(git: Git, policy: Policy) -> None:
    """Brings the latest claims from the policy's remote, if it names one."""
    if remote := policy.data.get("claim_remote"):
        (store := Store(git, remote, policy)).follow()
        store.fetch()
