"""`dataflow`: profiles, queries and assertions on a table, run by DuckDB."""
