"""Package managers: how each installs a project and runs its tests, and what a CI machine needs for it."""
