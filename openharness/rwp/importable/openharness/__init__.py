"""Makes `openharness.rwp` importable where OpenHarness is not installed.

The folder above goes on a script's PYTHONPATH. It holds nothing else, so none of our libraries come along. This is
a package because `python -m openharness`, as the git hook runs it, would run a module in place of the program.
"""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec


def _is_a_stand_in(file: str) -> bool:
    """This file, or that of another install whose script started ours."""
    return os.path.normpath(file).split(os.sep)[-4:-2] == ["rwp", "importable"]


def _become_the_package() -> None:
    package = os.path.abspath(os.path.join(__file__, "..", "..", "..", ".."))
    # The environment's own `openharness` comes first: it may be another release, or another project altogether.
    for folder in [*sys.path, os.path.dirname(package)]:
        spec = PathFinder.find_spec("openharness", [folder])
        if spec and spec.origin and spec.loader and spec.submodule_search_locations and not _is_a_stand_in(spec.origin):
            sys.modules["openharness"] = module = module_from_spec(spec)
            if package not in module.__path__:
                module.__path__.append(package)
            spec.loader.exec_module(module)
            return


_become_the_package()
