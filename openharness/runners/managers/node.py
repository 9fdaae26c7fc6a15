"""npm, pnpm and Yarn."""

import re

from openharness.repo.walk import files_named
from openharness.runners.managers.base import Folder, Recipe, Toolchain, number_in, table

NEWEST = "26"
_MANIFEST = "package.json"
_LOCK_FILES = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "package-lock.json": "npm", "npm-shrinkwrap.json": "npm"}
_PNPM_OF_LOCK_FORMAT = {"5": "7", "6": "8"}


def read(folder: Folder) -> Recipe | None:
    if not folder.has(_MANIFEST) and not folder.has("pnpm-workspace.yaml"):
        return None
    home = next((each for each in folder.upwards() if each.having(*_LOCK_FILES) and _is_workspace(each)), folder)
    home = folder if folder.having(*_LOCK_FILES) else home
    manager, version = _manager(home)
    locks = [name for name in home.having(*_LOCK_FILES) if _LOCK_FILES[name] == manager]
    if manager == "pnpm":
        # In a copy, pnpm asks before it replaces a `node_modules` that was made at another path.
        install = "pnpm install --config.confirm-modules-purge=false" + (" --frozen-lockfile" if locks else "")
        each_member, tool = "pnpm --recursive test", f"pnpm@{version or _pnpm_for_lock(home)}"
    elif manager == "npm":
        install = "npm ci" if locks else "npm install --no-package-lock"
        each_member, tool = "npm test --workspaces --if-present", version and f"npm@{version}"
    elif _is_modern_yarn(home, version):
        install = "yarn install" + (" --immutable" if locks else "")
        each_member, tool = "yarn workspaces foreach --all run test", "corepack"
    else:
        install = "yarn install" + (" --frozen-lockfile" if locks else "")
        each_member, tool = "yarn workspaces run test", f"yarn@{version or 1}"
    suite = f"{manager} test" if _has_tests(folder, _MANIFEST) else None
    if not suite and _is_workspace(folder):
        members = files_named(str(folder.path), _MANIFEST)
        suite = each_member if any(_has_tests(folder, name) for name in members) else None
    has_dependencies = _is_workspace(folder) or any(key.endswith("ependencies") for key in folder.json(_MANIFEST))
    files = folder.having(*locks, _MANIFEST)
    return Recipe(manager, suite, [install] if has_dependencies else [], files, _toolchain(folder, home, tool))


def _is_workspace(folder: Folder) -> bool:
    return "workspaces" in folder.json(_MANIFEST) or "packages:" in folder.text("pnpm-workspace.yaml")


def _manager(home: Folder) -> tuple[str, str]:
    """Returns the manager, and its version if the project names one."""
    if named := re.match(r"(npm|pnpm|yarn)@(\d[\w.-]*)", str(home.json(_MANIFEST).get("packageManager"))):
        return named[1], named[2]
    without_lock = "pnpm" if home.has("pnpm-workspace.yaml") else "npm"
    return next((_LOCK_FILES[name] for name in home.having(*_LOCK_FILES)), without_lock), ""


def _pnpm_for_lock(home: Folder) -> str:
    lock_format = re.search(r"lockfileVersion: \W?(\d+)", home.text("pnpm-lock.yaml"))
    return _PNPM_OF_LOCK_FORMAT.get(lock_format[1] if lock_format else "", "latest")


def _is_modern_yarn(home: Folder, version: str) -> bool:
    return not version.startswith("1.") if version else "__metadata:" in home.text("yarn.lock")


def _has_tests(folder: Folder, manifest: str) -> bool:
    script = table(folder.json(manifest), "scripts").get("test")
    return isinstance(script, str) and bool(script) and "no test specified" not in script


def _toolchain(folder: Folder, home: Folder, tool: str) -> Toolchain:
    version, file = folder.pinned("nodejs", ".nvmrc", ".node-version") or (_version_in_manifest(home), None)
    commands = [f"npm install --global --force {tool}"] if tool else []
    commands += ["corepack enable"] if tool == "corepack" else []
    image = f"node:{number_in(version, 'lts' if version.startswith('lts') else NEWEST)}"
    return Toolchain("node", image, version, file, commands=tuple(commands))


def _version_in_manifest(home: Folder) -> str:
    manifest = home.json(_MANIFEST)
    if pinned := table(manifest, "volta").get("node"):
        return number_in(str(pinned), NEWEST)
    newest = str(table(manifest, "engines").get("node", "")).rpartition("||")[2]
    if below := re.search(r"<\s*(\d{1,3})(?:\.0)*(?![\d.])", newest):
        return str(int(below[1]) - 1)
    at_most = re.search(r"(?:^\s*[\^~=v]?|<=?\s*)(\d{1,3})", newest)
    return at_most[1] if at_most else NEWEST
