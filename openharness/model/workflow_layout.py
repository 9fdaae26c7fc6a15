"""Where runtime workflows live, relative to a root."""

RWP = ".harness/rwp"
WORKFLOWS = f"{RWP}/workflows"
LOGS = f"{RWP}/logs"
# The original tool called the shared package `libs` before it called it `rwplib`.
LIBRARY, EARLIER_LIBRARY = f"{RWP}/rwplib", f"{RWP}/libs"
ENV_FILES = (".harness/.env", f"{RWP}/.env")  # The later one wins.
DESCRIPTION, SCRIPTS = "workflow.md", "scripts"
