"""`memory import`: the records of other tools, as packages."""
