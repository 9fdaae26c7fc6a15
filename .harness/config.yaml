# OpenHarness policy for this folder and everything below it.
format: 1
language: en
default_type: standard
# Enough for a task's own tests. Those of earlier promises are most of the suite, which CI runs.
proof_budget: 75

# Paths that evidence does not bind:
# ignore: [CHANGELOG.md]

# Checks added to every task:
# always:
#   - run: ruff check .
#     paths: ["*.py"]
