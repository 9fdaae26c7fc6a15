# Written by `openharness init --ci github`. Make `audit` a required status check.
# It runs the pull request's code, so give that no secrets, and never change the trigger to pull_request_target.
# prettier-ignore
---
name: OpenHarness

on:
  pull_request:
  merge_group:
  push:
    branches: [@BRANCH@]

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
          @CHECKOUT@
      # OpenHarness's own Python, which stays off the PATH.
      - uses: @SETUPPYTHON@
        id: own-python
        with:
          python-version: "3.14"
          update-environment: false
      - name: Install OpenHarness
        env:
          PYTHON: ${{ steps.own-python.outputs.python-path }}
          OPENHARNESS_SOURCE: @SOURCE@
          # Needed only if that repository is private. No other step sees it.
          OPENHARNESS_TOKEN: ${{ secrets.OPENHARNESS_TOKEN }}
        run: |
          TOOLS=$RUNNER_TEMP/tools
          @INSTALL@
      @TOOLCHAINS@
      # Install anything else that your checks need here, or name the commands under `setup` in .harness/config.yaml.
      - name: Audit
        env:
          # A pull request is checked out as its merge into the target, which is that merge's first parent.
          BASE: ${{ github.event_name == 'pull_request' && 'HEAD^1' || github.event.merge_group.base_sha || github.event.before }}
        run: |@WAIVER@
          TOOLS=$RUNNER_TEMP/tools
          export PATH="$TOOLS/bin:$PATH"
          @PREPARE@
          "$TOOLS/bin/openharness" audit "$BASE..HEAD" --replay --format github
