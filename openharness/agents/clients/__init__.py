"""The registry of agent clients. Each other module here but `record` defines one, as `CLIENT`."""

import os
from importlib import import_module

from openharness.agents.clients.record import Client


def _load() -> dict[str, Client]:
    # A hook imports this on its way to an answer, and pkgutil is slow to import.
    names = {file.removesuffix(".py") for file in os.listdir(__path__[0]) if file.endswith(".py")}
    return {name: import_module(f"{__name__}.{name}").CLIENT for name in sorted(names - {"__init__", "record"})}


CLIENTS = _load()
