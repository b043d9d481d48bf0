"""From tokens and parse trees to SymPy expressions and conditions."""
