from openharness.cli.main import run

run()
