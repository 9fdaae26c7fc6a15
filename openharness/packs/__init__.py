"""Ready workflows that turn local data into evidence. `workflows/` holds what `rwp` finds; the rest is their code."""
