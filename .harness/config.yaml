# OpenHarness policy for this folder and everything below it.
format: 1
language: en
default_type: standard
# The checks here start real runners and installers, which is slow.
proof_budget: 75

# Paths that evidence does not bind:
# ignore: [CHANGELOG.md]

# Checks added to every task:
# always:
#   - run: ruff check .
#     paths: ["*.py"]
