"""Makes `openharness.rwp` importable where OpenHarness is not installed.

This folder goes on a script's PYTHONPATH. It holds nothing else, so none of our libraries come along.
"""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec


def _become_the_package() -> None:
    package = os.path.abspath(os.path.join(__file__, "..", "..", ".."))
    # The environment's own `openharness` comes first: it may be another release, or another project altogether.
    for folder in [*sys.path, os.path.dirname(package)]:
        spec = PathFinder.find_spec("openharness", [folder])
        if spec and spec.origin and spec.loader and spec.submodule_search_locations:
            sys.modules["openharness"] = module = module_from_spec(spec)
            if package not in module.__path__:
                module.__path__.append(package)
            spec.loader.exec_module(module)
            return


_become_the_package()
