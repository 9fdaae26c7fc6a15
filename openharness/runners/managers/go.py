"""Go's modules and workspaces."""

import re
import shlex

from openharness.runners.managers.base import Folder, Recipe, Toolchain, number_in

_FIRST_BINDING_RELEASE = 21  # Before Go 1.21, the `go` line did not say which toolchain to use.


def read(folder: Folder) -> Recipe | None:
    if not (manifests := folder.having("go.work", "go.mod")):
        return None
    modules = _workspace_modules(folder) or ["."]
    has_dependencies = any("require" in folder.text(f"{module}/go.mod") for module in modules)
    suite = shlex.join(["go", "test", *(f"{module}/..." for module in modules)])
    setup = ["go mod download"] if has_dependencies else []
    return Recipe("Go", suite, setup, ["go.mod", "go.sum"], _toolchain(folder, manifests[0]))


def _workspace_modules(folder: Folder) -> list[str]:
    text = re.sub(r"//.*", "", folder.text("go.work"))
    uses = re.findall(r"(?m)^\s*use\s*(?:\(([^)]*)\)|(.+))", text)
    names = [line.strip(' \t"').rstrip("/") for block, single in uses for line in (block or single).splitlines()]
    return [name if name.startswith(".") else f"./{name}" for name in names if name]


def _toolchain(folder: Folder, manifest: str) -> Toolchain:
    pinned = folder.pinned("golang", ".go-version")
    named = re.findall(r"(?m)^(?:go |toolchain go)(1\.(\d{1,3})[\d.]*)", folder.text(manifest))
    if not pinned and named and int(named[-1][1]) >= _FIRST_BINDING_RELEASE:
        pinned = named[-1][0], folder.root + manifest
    version, file = pinned or ("stable", None)
    return Toolchain("go", f"golang:{number_in(version, '1')}", version, file)
