"""How often the Edgeworth estimators answer with no order given, and how often rightly.

    python benchmarks/sample_accuracy.py negentropy|divergence|bias [SEED]

Each study takes a few minutes, and prints a table of docs/methods/estimators.md.
"""
