"""The board: every task of a root in one HTML file."""
