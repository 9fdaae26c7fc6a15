"""Cargo."""

from openharness.runners.managers.base import Folder, Recipe, Toolchain, table


def read(folder: Folder) -> Recipe | None:
    if not folder.has("Cargo.toml"):
        return None
    manifest = folder.toml("Cargo.toml")
    is_workspace = "workspace" in manifest
    has_dependencies = is_workspace or any(table(manifest, key) for key in manifest if key.endswith("dependencies"))
    suite = "cargo test --workspace" if is_workspace else "cargo test"
    setup = ["cargo fetch"] if has_dependencies else []
    # rustup reads the version from the project's own file.
    is_pinned = any(each.having("rust-toolchain.toml", "rust-toolchain") for each in folder.upwards())
    toolchain = Toolchain("rust", "rust:1", commands=("rustup toolchain install",) if is_pinned else ())
    return Recipe("Cargo", suite, setup, folder.having("Cargo.lock", "Cargo.toml"), toolchain)
