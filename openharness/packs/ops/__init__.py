"""`amazon-ops`: the arithmetic of running an Amazon business, and a task template for each area."""
