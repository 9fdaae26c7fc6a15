"""OpenHarness: git-native task packages."""

__version__ = "0.3.0"
