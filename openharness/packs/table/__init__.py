"""The one table reader: CSV, TSV, xlsx, JSON and JSON Lines, as people really save them."""
