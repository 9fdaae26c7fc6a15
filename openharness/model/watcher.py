"""How long work tells a door what it is doing. The base class shows nothing."""


class Watcher:
    def running(self, label: str, seconds: float) -> None:
        """Called a few times a second while a step runs."""

    def counting(self, label: str, done: int, total: int) -> None:
        """Called before each of a known number of small steps."""

    def idle(self) -> None:
        """The step has ended."""
