"""Bundler, with RSpec."""

from openharness.runners.managers.base import Folder, Recipe, Toolchain, number_in


def read(folder: Folder) -> Recipe | None:
    if not folder.has(".rspec") or not folder.has("Gemfile"):
        return None
    version, _file = folder.pinned("ruby", ".ruby-version") or ("", None)
    # No `setup`: `bundle install` writes to the user's own gems.
    toolchain = Toolchain("ruby", f"ruby:{number_in(version, 'latest')}", commands=("bundle install",))
    return Recipe("Bundler", "bundle exec rspec", [], folder.having("Gemfile.lock", "Gemfile"), toolchain)
