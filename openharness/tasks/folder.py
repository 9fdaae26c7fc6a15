"""Chooses the folder that holds a root's packages, and moves them there."""

import os
from contextlib import suppress
from pathlib import Path

from openharness.model.findings import refusal
from openharness.model.layout import CONFIG, DEFAULT_FOLDER, INFO, Layout
from openharness.model.text import decode, encode_like
from openharness.model.yaml_edit import YamlEditor
from openharness.model.yaml_read import read_yaml
from openharness.repo import transaction
from openharness.repo.files import local_folder, require_no_link, write_file
from openharness.repo.root import locate_on_disk
from openharness.tasks.formatters import is_formatter_settings, remove_formatter_settings
from openharness.tasks.workspace import Workspace

BESIDE_THE_CONFIG = ".harness"  # Hidden, so that no site generator or packaging tool reads it.
# A file of each generator that would build or publish whatever lies in `docs`.
_SITE_FILES = (
    "conf.py", "docs/conf.py", "docs/*/conf.py", "mkdocs.y*ml", "docs/mkdocs.y*ml", "zensical.toml",
    "docusaurus.config.*", "*/docusaurus.config.*", "docs/.vitepress", ".vitepress", "docs/.vuepress", "book.toml",
    "docs/book.toml", "docs/_config.yml", "docs/_quarto.yml", "docs/hugo.*", "docs/antora.yml", "docs/docfx.json",
    "docs/docs.json", "docs/mint.json", "docs/package.json", "docs/index.html", "docs/CNAME", "docs/.nojekyll",
)  # fmt: skip


def site_file(workspace: Workspace) -> str | None:
    """Returns a file that shows `docs` to be the source of a site."""
    root = Path(workspace.absolute(workspace.root))
    found = (path for pattern in _SITE_FILES for path in root.glob(pattern))
    return next((path.relative_to(root).as_posix() for path in found), None)


def require_usable(workspace: Workspace, layout: Layout) -> None:
    for shelf in layout.shelves:
        require_no_link(workspace.top, shelf)
    if layout.folder == DEFAULT_FOLDER:
        return
    if workspace.git.answer("check-ignore", "--no-index", "--", f"./{layout.shelf(False)}/task/{INFO}"):
        remedy = "choose another with: openharness init --folder <path>"
        raise refusal("folder-unusable", layout.root + layout.folder, cause="git ignores that folder", remedy=remedy)


def move_packages(workspace: Workspace, layout: Layout) -> list[str]:
    """Returns the shelves that were emptied. If it is interrupted, running it again moves the rest."""
    with transaction.locked(workspace.top, workspace.root):
        others = _other_layouts(workspace, layout)
        moves = _moves(workspace, others, layout)
        emptied = [shelf for other in others for shelf in other.shelves if any(Path(workspace.top, shelf).glob("*"))]
        for source, destination in moves:
            destination.parent.mkdir(parents=True, exist_ok=True)
            source.rename(destination)
        _write_key(workspace, layout.folder)
    for other in others:
        remove_empty_shelves(workspace, other)
    return emptied


def _other_layouts(workspace: Workspace, layout: Layout) -> list[Layout]:
    """Returns each place in which this root has packages, such as one that an older branch brought."""
    found = {workspace.layout}
    for path in workspace.worktree.named(INFO):
        location = locate_on_disk(workspace.top, path)
        if location and location.root == layout.root and not workspace.policy.ignores(path):
            found.add(location.layout)
    return sorted(found - {layout})


def _moves(workspace: Workspace, others: list[Layout], layout: Layout) -> list[tuple[Path, Path]]:
    sources: dict[Path, Path] = {}
    for other in others:
        for old, new in zip(other.shelves, layout.shelves, strict=True):
            require_no_link(workspace.top, old)
            for source in sorted(Path(workspace.top, old).glob("*")):
                destination = Path(workspace.top, new, source.name)
                if is_formatter_settings(source):
                    continue  # `init` writes them again.
                if destination in sources or os.path.lexists(destination):
                    remedy = f"rename or remove {old}/{source.name}, then run: openharness {layout.words['init']}"
                    raise refusal("folder-unusable", f"{new}/{source.name}", cause="it exists", remedy=remedy)
                sources[destination] = source
    return [(source, destination) for destination, source in sources.items()]


def _write_key(workspace: Workspace, folder: str) -> None:
    if folder == workspace.layout.folder:
        return
    path = workspace.root + CONFIG
    content = Path(workspace.absolute(path)).read_bytes()
    text = decode(content, path)
    editor = YamlEditor(text, read_yaml(text, path), path)
    editor.set("folder", folder)
    write_file(workspace.absolute(path), encode_like(editor.text, content), local_folder(workspace.top, workspace.root))


def remove_empty_shelves(workspace: Workspace, layout: Layout) -> None:
    remove_formatter_settings(workspace, layout)
    root = Path(workspace.top, layout.root)
    for shelf in layout.shelves:
        inside = Path(shelf.removeprefix(layout.root))
        for folder in (inside, *inside.parents[:-1]):
            with suppress(OSError):
                (root / folder).rmdir()
