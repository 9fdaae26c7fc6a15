"""`codegraph`: where a name is defined and used, as text evidence from a lexer. It is not a call graph."""
