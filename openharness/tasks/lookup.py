"""From what someone typed as TASK to a package's folder."""

import os

from openharness.model.findings import Refusal, refusal
from openharness.model.layout import INFO, Location
from openharness.model.names import comparable, folder_name
from openharness.repo.root import Place, exact_place, find_place, locate_on_disk
from openharness.tasks.workspace import Workspace


def place_of(start: str, typed: str) -> Place:
    """A path may name a task of another root."""
    place = find_place(start)
    location = _by_path(place, typed)
    return place._replace(root=location.root) if location else place


def _by_path(place: Place, typed: str) -> Location | None:
    if typed not in (".", "..") and "/" not in typed and "\\" not in typed:
        return None
    for origin in (place.start or place.top, place.top, f"{place.top}/{place.root}"):
        folder = os.path.join(origin, typed.replace("\\", "/").removesuffix(INFO))
        if os.path.isfile(os.path.join(folder, INFO)) and (not place.in_git or exact_place(folder).top == place.top):
            return locate_on_disk(
                place.top, os.path.relpath(os.path.realpath(folder), place.top).replace(os.sep, "/") + f"/{INFO}"
            )
    return None


def find_task(workspace: Workspace, typed: str) -> Location:
    catalog, layout = workspace.catalog, workspace.layout
    if location := _by_path(workspace.place, typed):
        return location
    wanted = comparable(typed)
    shelves: list[Location] = []
    for archived in (False, True):
        names, links = catalog.names(archived)
        if linked := [link for link in links if comparable(link.path or "").endswith(f"/{wanted}")]:
            raise Refusal(linked)
        here = [layout.location(archived, name) for name in names]
        same = [place for place in here if place.name == typed] or [
            place for place in here if comparable(place.name) == wanted
        ]
        if same := _packages(workspace, same):
            return _only(same, typed)
        shelves += here
    rows = {layout.location(on, row.name): row for on in (False, True) for row in catalog.summaries(on)[0]}
    ids = {place: comparable(row.id) for place, row in rows.items()}
    slug = _slug(typed)
    for matches in (
        [place for place, task_id in ids.items() if wanted in (task_id, task_id.removeprefix("task-"))],
        [place for place in shelves if place.name == slug][:1],
        [place for place, row in rows.items() if row.source_id and comparable(row.source_id) == wanted],
        [
            place
            for place in shelves
            if wanted and any(key.startswith(wanted) for key in (comparable(place.name), ids.get(place, "")))
        ],
    ):
        if found := _packages(workspace, matches):
            return _only(found, typed)
    raise refusal("task-unknown", layout.shelf(False), name=typed)


def _slug(typed: str) -> str | None:
    """The folder that `new` made of the same words."""
    try:
        return folder_name(typed)
    except Refusal:
        return None


def _packages(workspace: Workspace, places: list[Location]) -> list[Location]:
    return [place for place in places if os.path.lexists(workspace.absolute(place.path(INFO)))]


def _only(matches: list[Location], typed: str) -> Location:
    if len(matches) > 1:
        from openharness.model.text import listed

        raise refusal("task-ambiguous", name=typed, matches=listed([place.folder for place in matches]))
    return matches[0]
