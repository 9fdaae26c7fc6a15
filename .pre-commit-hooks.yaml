- id: openharness
  name: openharness
  description: Refuse a commit that takes a shortcut past a task's gates.
  entry: openharness check --staged
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, commit-msg]
