"""The files and marks that tell a project's formatters to leave ours alone."""

_WHY = "# The files here belong to OpenHarness, and are not to be reformatted.\n"
# By tool: the name and text of a file that holds for its own folder and all below.
SETTINGS = {
    # Prettier takes every JSON file to have a pragma, unless it is read as something else.
    "prettier": (".prettierrc.yaml", f"{_WHY}requirePragma: true\nparser: yaml\n"),
    "mdformat": (".mdformat.toml", f'{_WHY}exclude = ["**"]\n'),
    "markdownlint": (".markdownlint.yaml", f"{_WHY}default: false\n"),
}
NOT_LINTED = "<!-- markdownlint-disable-file -->"
