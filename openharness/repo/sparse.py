"""What a sparse checkout keeps off the disk of a root's config and packages."""

import os
from pathlib import Path

from openharness.model.findings import Finding, finding
from openharness.model.layout import CONFIG, Layout, shell_word


def sparse_findings(top: str, layout: Layout) -> list[Finding]:
    if not _may_be_sparse(top):
        return []
    from openharness.repo.git import Git, split_paths

    config = layout.root + CONFIG
    places = {config: config.rpartition("/")[0]} | {shelf: shelf for shelf in layout.shelves}
    listed = split_paths(Git(top).run("ls-files", "-z", "-t", "--", *(f":(top,literal){each}" for each in places)))
    absent = [line[2:] for line in listed if line[0] == "S" and not os.path.lexists(f"{top}/{line[2:]}")]
    if not (place := next((each for each in places if any(path.startswith(each) for path in absent)), None)):
        return []
    # All of them, since git would not add a new package outside the checkout either.
    return [finding("checkout-sparse", place, folders=" ".join(map(shell_word, places.values())))]


def _may_be_sparse(top: str) -> bool:
    """Every listing asks this, so it starts no git."""
    folder = Path(top, ".git")
    if folder.is_file():
        folder = Path(top, os.fsdecode(folder.read_bytes()).removeprefix("gitdir:").strip())
    return (folder / "info/sparse-checkout").exists()
