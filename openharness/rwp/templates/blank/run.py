"""Exercises the running product. Exit with 0 only if what you observed is right."""

import sys

from openharness.rwp import observe

# Record what you see with observe(name, value). Files that you write in run_folder() are kept as artifacts.
observe("python", sys.version.split()[0])
sys.exit("This script checks nothing yet.")
